// The first miss is in use where the second is made, so each has a variable, and a handle picks one.
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -fprint-ir=unroll
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -fprint-ir=hit-objects
#include "rays.hlsli"

[shader("raygeneration")]
void main() {
    dx::HitObject first = dx::HitObject::MakeMiss(0, 1, ray), second = dx::HitObject::MakeMiss(0, 2, ray);
    dx::MaybeReorderThread(Out[0] > 0 ? first : second);
}
