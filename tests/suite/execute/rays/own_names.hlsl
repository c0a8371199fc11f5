// A shader's own declarations win over the names that came with shader models 6.9 and 6.10.
// RUN: -T cs_6_10
// EXPECT Out: 1 2 3 4 5 6 7
#include "results.hlsli"
namespace dx {
    uint MaybeReorderThread(int hint, int bits) { return hint + bits; }
    struct HitObject { uint value; };
}
struct BuiltInTrianglePositions { uint value; };
uint TriangleObjectPositions() { return 4; }
struct Fields { uint Invoke, dx; };

uint local() {
    float dx = 2, dy = 3;
    return dx < dy ? dx * dy : 0;
}

[numthreads(1, 1, 1)]
void main() {
    put(dx::MaybeReorderThread(0u, 1u));
    dx::HitObject hit = { 2 };
    put(hit.value);
    BuiltInTrianglePositions positions = { 3 };
    put(positions.value);
    put(TriangleObjectPositions());
    Fields fields = { 1, 5 };
    put(fields.Invoke < 2 ? fields.dx : 0);
    put(local());
    using namespace dx;
    put(MaybeReorderThread(3u, 4u));
}
