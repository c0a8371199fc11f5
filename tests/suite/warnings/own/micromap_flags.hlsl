// RUN: -T cs_6_9 -fspv-target-env=vulkan1.2
#include "rays.hlsli"

[numthreads(1, 1, 1)]
void main() {
    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> fixed;
    fixed.TraceRayInline(Scene, 0, 0xff, ray); // <- W0702
    RayQuery<RAY_FLAG_NONE> given;
    given.TraceRayInline(Scene, RAY_FLAG_FORCE_OMM_2_STATE, 0xff, ray); // <- W0702
    RayQuery<RAY_FLAG_NONE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> allowed;
    allowed.TraceRayInline(Scene, RAY_FLAG_FORCE_OMM_2_STATE, 0xff, ray);
}
