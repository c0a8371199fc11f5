// The names of these types yield to any other meaning, and yet stand wherever a type can.
// RUN: -T lib_6_10 -HV 2026 -fspv-target-env=vulkan1.2
// CHECK: OpReorderThreadWithHitObjectEXT
RWStructuredBuffer<BuiltInTrianglePositions> Out;
struct Unrelated { uint HitObject, BuiltInTrianglePositions, dx; };

using dx::HitObject;
namespace renamed = dx;
using Triangle = BuiltInTrianglePositions;
void unnamed(BuiltInTrianglePositions, BuiltInTrianglePositions[2]);
struct Derived : BuiltInTrianglePositions {
    operator BuiltInTrianglePositions() { return (BuiltInTrianglePositions)0; }
};

template <typename T = BuiltInTrianglePositions> struct Box {
    T value;
    static const uint size = sizeof(BuiltInTrianglePositions);
    void unnamed(BuiltInTrianglePositions, int);
};

template <typename T> auto make(T x) -> BuiltInTrianglePositions {
    using Own = BuiltInTrianglePositions;
    BuiltInTrianglePositions const zero = (BuiltInTrianglePositions)0;
    Box<BuiltInTrianglePositions> box = { (BuiltInTrianglePositions)(x) };
    Own pair[2] = (BuiltInTrianglePositions[2])x;
    pair[0].p0 = offsetof(BuiltInTrianglePositions, p1) + alignof(::BuiltInTrianglePositions);
    pair[0].p1 = zero.p1 + box.value.p1 + Box<>::size;
    return pair[0];
}

[shader("raygeneration")]
void main() {
    float dx = 1;
    Box<renamed::HitObject> box = { HitObject::MakeNop() };
    Box<HitObject> other = { dx::HitObject() };
    dx::MaybeReorderThread(box.value);
    Out[0] = make(dx);
}
