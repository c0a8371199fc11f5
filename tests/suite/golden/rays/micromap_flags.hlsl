// The second argument of a query is no ray flag, and templates can deduce it.
// RUN(EXT): -T cs_6_9 -fspv-target-env=vulkan1.2
// RUN(KHR): -T cs_6_9 -fspv-target-env=vulkan1.2 -fspv-extension=KHR -fspv-extension=SPV_KHR_opacity_micromap
#include "rays.hlsli"

template <uint Flags, uint QueryFlags> uint options(RayQuery<Flags, QueryFlags> query) { return QueryFlags; }

[numthreads(1, 1, 1)]
void main() {
    RayQuery<RAY_FLAG_NONE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> plain;
    plain.TraceRayInline(Scene, 0, 0xff, ray);
    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> forced;
    forced.TraceRayInline(Scene, 0, 0xff, ray);
    Out[0] = options(plain) + 6;
}
// CHECK: OpCapability RayTracingOpacityMicromap
// EXT: OpExtension "SPV_EXT_opacity_micromap"
// EXT-NOT: OpacityMicromapIdKHR
// KHR: OpExtension "SPV_KHR_opacity_micromap"
// KHR: OpExecutionModeId %main OpacityMicromapIdKHR %true
// CHECK: OpRayQueryInitializeKHR %plain {{%\w+}} %uint_0 %uint_255
// CHECK: OpRayQueryInitializeKHR %forced {{%\w+}} %uint_1024 %uint_255
// CHECK: OpStore {{%\w+}} %float_7
