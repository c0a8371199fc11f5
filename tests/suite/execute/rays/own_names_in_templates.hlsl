// A template may use what is declared after it, and what its base has, under any name that the
// first release left free.
// RUN:
// RUN: -T cs_6_10 -HV 2026
// EXPECT Out: 8 2 4 12  3 5  11 21 31 41 6
#include "results.hlsli"
template <typename T> void values(T x) {
    put(BuiltInTrianglePositions * x);
    put((BuiltInTrianglePositions) - x);
    put(min(BuiltInTrianglePositions, 9u));
    put(assert + RAYTRACING_PIPELINE_FLAG_NONE);
}
static uint BuiltInTrianglePositions = 4, assert = 5, RAYTRACING_PIPELINE_FLAG_NONE = 7;

struct Base {
    uint HitObject;
    uint TriangleObjectPositions(uint x) { return x + 2; }
};
template <typename T> struct Derived : T {
    void run() {
        HitObject = 3;
        put(HitObject);
        put(TriangleObjectPositions(HitObject));
    }
};

template <typename T> void calls(T x) {
    put(decltype(x));
    put(alignof(x));
    put(offsetof(x));
    put(dx<T>(x));
    put(constexpr::value + x);
}
uint decltype(uint x) { return x + 10; }
uint alignof(uint x) { return x + 20; }
uint offsetof(uint x) { return x + 30; }
template <typename T> T dx(T x) { return x + 40; }
struct constexpr { static const uint value = 5; };

[numthreads(1, 1, 1)]
void main() {
    values(2u);
    Derived<Base> derived = { 0 };
    derived.run();
    calls(1u);
}
