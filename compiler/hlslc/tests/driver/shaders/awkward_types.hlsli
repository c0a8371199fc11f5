// Declarations that only host types see, whose names and comments a host language could misread.

/// Ends in a trigraph ??/ */ #error
///     an indented line
static const float value = 1.0f / 0, count = -1.0f / 0, new_value = 0;
static const half small = 0.5, INFINITY = 65504;
static const float2x2 address = float2x2(1, 2, 3, 4);
static const uint64_t HUGE = 0xFFFFFFFFFFFFFFFFull;
static const int LEAST = -2147483647 - 1;

namespace mod { namespace self { namespace std {
enum class Self : uint16_t { type, Self, xor, ZERO };
enum Top { HIGH = 0x80000000, LOW = 0 };
typedef enum { First, Second } Renamed;
struct Empty {};
struct DeviceAddress { Self Self; Top top; Empty empty; vk::BufferPointer<Empty> nothing; };
}}}

struct Bits {
    uint64_t Bits : 64;
    int64_t set_wide : 1;
    int64_t : 3;
    int64_t wide : 60;
    uint8_t PUSH_SIZE : 8;
    mod::self::std::Top top : 32;
};

struct Outer {
    struct Inner { enum Kind { None }; Kind kind; } inner;
    struct { float x; } unnamed[2];
    struct { int y; };
    enum Kind { None };
    uint inner_address;
    vk::BufferPointer<struct NeverDefined> unknown;
    vk::BufferPointer<float[3]> triples;
};
struct Derived : Outer { mod::self::std::DeviceAddress far_away; };
struct OnlyTail { float2 items[]; };

template <int N, typename T> struct Signed { T items[2]; };
typedef Signed<-1, row_major float2x3> Negative;
template <typename T> struct Broken { typename T::missing field; };
typedef Broken<int> NeverNeeded;

cbuffer Overhang { float3x3 rotation; float after; row_major float2x2 matrices[2]; float2 last; };
