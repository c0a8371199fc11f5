// RUN: -T lib_6_9 -fspv-target-env=universal1.5
#include "rays.hlsli"
static dx::HitObject kept;
[[vk::ext_instruction(5351)]] bool is_hit(dx::HitObject hit);

export bool takes(dx::HitObject hit) { return hit.IsHit(); }
export bool remembers() { return kept.IsHit(); }

[shader("raygeneration")]
void spelled() { Out[0] = is_hit(dx::HitObject::MakeMiss(0, 0, ray)); }

[shader("raygeneration")]
void many() {
    dx::HitObject hits[31];
    for (uint i = 0; i < Out[0]; i++) hits[i] = dx::HitObject::MakeMiss(0, i, ray);
    dx::MaybeReorderThread(hits[Out[1]]);
}
