// RUN: -T lib_6_10 -fspv-target-env=vulkan1.2
#include "rays.hlsli"

[shader("miss")]
void miss(inout Payload payload) {
    dx::MaybeReorderThread(1, 1);
    payload.value = TriangleObjectPositions().p0.x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void compute() { Out[0] = dx::HitObject::MakeMiss(0, 0, ray).IsMiss(); }
