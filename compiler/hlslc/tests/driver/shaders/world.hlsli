// A header without an entry point, with one of each thing that host types keep.
#include <vk/span.h>

/// How many lights a tile holds.
static const uint MAX_LIGHTS = 4;
static const float3 UP = float3(0, 1, 0);
static const double THIRD = 1.0L / 3;
static const int64_t LOWEST = -9223372036854775807ll - 1;
static const uint TOP_BIT = 1u << 31;
static const bool IS_ON = true;
static const int OFFSETS[2][2] = {{-1, 0}, {1, 2}};
enum { UNNAMED = 7 };

namespace scene {

/// What a light shines like.
enum class Kind : uint {
    /// In all directions.
    Point,
    Spot = 2, ///< In a cone.
};
enum Layer { Below = -1, Above = 1 };
static const Kind DEFAULT_KIND = Kind::Spot;

/// A light.
///
/// ```
/// not code in any language
/// ```
struct Light {
    static const uint VERSION = 3;
    enum Flags { Casts = 1 };

    /// In world space.
    float3 position;
    Kind kind : 2;
    /// In stops.
    int exposure : 5;
    bool is_on : 1;
    Layer layer : 2;
    uint8_t2 tile;
    float falloff[2];
};

namespace detail {
struct Camera {
    float4x4 view;
    row_major float3x3 basis;
    float4 tint;
    vk::BufferPointer<Light> sun;
};
}

}

template <typename T, int N>
struct Ring {
    T items[N];
};

typedef vk::BufferPointer<struct Node> NodePointer;
typedef Ring<scene::Light, 2> Twins;

struct Node {
    NodePointer next;
    vk::BufferPointer<NodePointer> link;
    vk::BufferPointer<float3> points;
    vk::BufferPointer<void> user;
    vk::Span<scene::Light> lights;
    Ring<NodePointer, 3> children;
    float3 corners[2];
};

struct Pool {
    uint count;
    Node nodes[];
};

struct Arguments {
    vk::BufferPointer<Pool> pool;
    float3 origin;
    uint seed;
    uint last;
};
[[vk::push_constant]] Arguments arguments;

ConstantBuffer<scene::Light> key_light;
cbuffer Frame { float time; float2 jitter; };

struct Material { Texture2D albedo; };
struct Varyings { float4 position : SV_Position; };
float4 shade(Varyings input) { struct Local { float x; }; return input.position; }
