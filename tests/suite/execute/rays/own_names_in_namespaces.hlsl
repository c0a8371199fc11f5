// The library's newer names hide nothing that a namespace brings, and a shader's own `dx` does not
// show them in front of its globals.
// RUN:
// RUN: -T cs_6_10
// EXPECT Out: 6 4 5 7 10 3
#include "results.hlsli"
namespace engine {
    static uint BuiltInTrianglePositions = 3, test = 4;
    template <typename T> struct assert { T value; };
    struct stride_of { uint value; };
}
using namespace vk;
using namespace engine;

static uint HitObject = 5;
uint MaybeReorderThread(uint a, uint b) { return a + b; }
namespace dx {
    uint twice() { return HitObject * 2; }
    uint sum() { return MaybeReorderThread(1u, 2u); }
}

[numthreads(1, 1, 1)]
void main() {
    put(BuiltInTrianglePositions * 2);
    put(test);
    assert<uint> checked = { 5 };
    put(checked.value);
    stride_of stride = { 7 };
    put(stride.value);
    put(dx::twice());
    put(dx::sum());
}
