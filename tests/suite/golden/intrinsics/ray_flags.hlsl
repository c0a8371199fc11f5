// Flags need their capabilities also where others are joined to them at run time.
// RUN: -T cs_6_9 -fspv-target-env=vulkan1.3
// CHECK-DAG: OpCapability RayTraversalPrimitiveCullingKHR
// CHECK-DAG: OpCapability RayTracingOpacityMicromap
RaytracingAccelerationStructure Scene;
RWStructuredBuffer<uint> Data;

[numthreads(1, 1, 1)]
void main() {
    RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES | RAY_FLAG_FORCE_OMM_2_STATE,
             RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(Scene, Data[0], 0xff, (RayDesc)0);
    Data[1] = query.Proceed();
}
