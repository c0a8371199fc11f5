// A hit object is set from the start, but the rest of its struct is not.
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -Wall -Wgpu
#include "rays.hlsli"
struct Sample { dx::HitObject hit; float weight; };

[shader("raygeneration")]
void main() {
    dx::HitObject hit;
    Payload payload = { 0 };
    if (Out[0] > 0) hit = trace(payload);
    Sample first;
    Out[1] = hit.GetRayTMin() + first.hit.GetRayTMin();
    Out[2] = first.weight; // <- W0774
}
