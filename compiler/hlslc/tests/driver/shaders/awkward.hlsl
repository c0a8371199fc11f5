// Names and layouts that a host language does not take as they are.

struct Empty {};

struct Base {
    double wide;
    float narrow;
};

struct Shared : Base {
    float weights[2];
    float after;
    float3x3 basis;
    float3 corners[2][2];
    Empty nothing;
    bool flag;
    half2 small;
};

template <typename T> struct Pair { T first, second; };
namespace a { struct Default { int x; }; }
namespace b { struct Default { uint x, y; }; }

struct std { int x; };
struct uintptr_t { int x; };

struct Keywords {
    int type, type_, self, fn, near, xor, _pad4, INT32_MAX, SIZE_MAX, INTENSITY_MAX;
    std namespaced;
    uintptr_t address;
    Base Base;
    Pair<int16_t> pair;
    a::Default one;
    b::Default two;
    uint low : 4;
    uint high : 28;
};

struct Pool {
    vk::BufferPointer<Pool> next;
    vk::BufferPointer<vk::BufferPointer<float3> > table;
    vk::BufferPointer<struct Unknown> opaque;
    uint count;
    uint items[];
};

struct Arguments { vk::BufferPointer<Pool> pool; };

[[vk::push_constant]] Arguments arguments;
ConstantBuffer<Shared> constant;
RWStructuredBuffer<Shared> stored;
StructuredBuffer<Keywords> unused;
float3x3 loose;

[numthreads(1, 1, 1)]
void main() { stored[0].after = constant.after + arguments.pool.Get().items[1] + loose[0][0]; }
