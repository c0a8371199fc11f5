// `decltype`, trailing and deduced results, the `hlsl` namespace, operators and conversions.
// RUN: -HV 202x
// EXPECT Out: 2.5 6 3 4 8.0 1 7 2.0  5 1 1.0 2.0 3.0 4  6 7 1 0  9 1 2.0
#include "results.hlsli"

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename A, typename B> auto add(A a, B b) -> decltype(a + b) { return a + b; }
template <typename T> auto twice(T x) { if (x < 0) return x; return x * 2; }
auto declared();
auto declared() { return 3u; }
auto nothing(out uint x) { x = 4; }
constexpr auto depth(uint n) { if (n == 0) return 0u; return 1 + depth(n - 1); }

struct Box {
    float side;
    static const uint count = 7;
    auto volume() const { return area() * side; }
    auto area() const -> decltype(side) { return side * side; }
    auto later() -> float;
};
auto Box::later() -> float { return side; }
template <typename T> auto has_side(T t, int) -> decltype(t.side, true) { return true; }
template <typename T> bool has_side(T, float) { return false; }

static const int fixed = 1;
static float4 colour;
static_assert(Same<decltype(fixed), const int>::value && Same<decltype(fixed + 1), int>::value);
static_assert(Same<decltype(colour.xy), float2>::value && Same<decltype(Box::side), float>::value);
static_assert(depth(3) == 3);

namespace mine {
int max(int, int, int) { return 0; }
int use() { return hlsl::max(2, 5); }
}
using namespace hlsl;
using hlsl::uint2;
namespace standard = hlsl;

struct Money {
    uint cents;
    Money operator*(uint times) { Money m = {cents * times}; return m; }
};
struct Rate { uint2 parts; };
Money operator*(Money m, Rate r) { Money product = {m.cents + r.parts.x}; return product; }
bool2 operator&&(bool2 a, bool2 b) { return and(a, b); }

struct Handle {
    uint index;
    explicit operator uint() const { return index + 1; }
    explicit operator bool() const { return index != 0; }
};
struct Length { float metres; operator float() const { return metres; } };

[numthreads(1, 1, 1)]
void main() {
    put(add(2, 0.5)); put(twice(3)); put(declared());
    decltype(declared()) four;
    nothing(four);
    put(four);
    Box box = {2};
    put(box.volume()); put((uint)(has_side(box, 0) && !has_side(1, 0))); put(decltype(box)::count); put(box.later());

    put(mine::use()); put(standard::min(1, 2));
    hlsl::vector<float, 3> v = hlsl::float3(1, 2, 3);
    put(v);
    const decltype(v.x) copy = 4;
    put((hlsl::uint)copy);

    Money money = {3}; Rate rate = {uint2(4, 0)};
    put((money * 2).cents); put((money * rate).cents); put((uint2)(bool2(true, true) && bool2(true, false)));

    Handle handle = {8};
    Length length = {2};
    float metres = length;
    put((uint)handle); put(handle ? 1 : 0); put(metres);
}
