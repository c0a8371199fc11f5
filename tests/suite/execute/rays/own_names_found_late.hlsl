// The names that came with shader model 6.9 also yield to members of dependent bases, to later
// globals, to what another `using namespace` brings, and to functions that arguments bring.
// EXPECT Out: 3 5 6 7 8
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

namespace fields {
    struct Field { uint slope; };
    uint dx(Field field) { return field.slope; }
    uint BuiltInTrianglePositions(Field field) { return field.slope + 1; }
}

[numthreads(1, 1, 1)]
void main() {
    Derived<Base> derived = { 1 };
    put(derived.sum());
    put(late(1u));
    HitObject hit = { 6 };
    put(hit.value);
    fields::Field field = { 7 };
    put(dx(field));
    put(BuiltInTrianglePositions(field));
}
