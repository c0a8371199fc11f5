// The names that came with shader model 6.9 also yield to members of dependent bases, to later
// globals, and to what another `using namespace` brings.
// EXPECT Out: 3 5 6
#include "results.hlsli"
struct Base {
    uint dx;
};
template <typename T> struct Derived : T {
    uint sum() { return dx + 2; }
};
template <typename T> T late(T x) { return x + TriangleObjectPositions; }
static uint TriangleObjectPositions = 4;

namespace engine { struct HitObject { uint value; }; }
using namespace dx;
using namespace engine;

[numthreads(1, 1, 1)]
void main() {
    Derived<Base> derived = { 1 };
    put(derived.sum());
    put(late(1u));
    HitObject hit = { 6 };
    put(hit.value);
}
