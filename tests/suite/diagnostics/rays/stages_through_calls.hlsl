// RUN: -T lib_6_10 -fspv-target-env=vulkan1.2
#include "rays.hlsli"

void reorder() { dx::MaybeReorderThread(1, 1); }
float corner() { return TriangleObjectPositions().p0.x; }
bool is_miss() { return dx::HitObject::MakeMiss(0, 0, ray).IsMiss(); }

[shader("callable")]
void main(inout Payload payload) {
    reorder();
    payload.value = corner() + is_miss();
}
