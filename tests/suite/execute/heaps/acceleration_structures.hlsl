// The two scenes hold the same triangle, in different places.
// FORMS: bound emulated native
// REQUIRES: VK_KHR_ray_query
// MEMORY Near: -1.0 -1.0 1.0  1.0 -1.0 1.0  0.0 1.0 1.0
// MEMORY Far: -1.0 -1.0 4.0  1.0 -1.0 4.0  0.0 1.0 4.0
// EXPECT Out: ~1.0 ~4.0
/* PIPELINE
AccelerationStructures:
  BLAS:
    - {Name: NearTriangle, Triangles: [{VertexBuffer: Near, VertexCount: 3}]}
    - {Name: FarTriangle, Triangles: [{VertexBuffer: Far, VertexCount: 3}]}
  TLAS: [{Name: First, Instances: [{BLAS: NearTriangle}]}, {Name: Second, Instances: [{BLAS: FarTriangle}]}]
DescriptorSets:
  - Resources: [{Name: First, Kind: AccelerationStructure, Slot: 1}, {Name: Second, Kind: AccelerationStructure, Slot: 2}]
*/
#include "forms.hlsli"
RESOURCE(0, Out, RWStructuredBuffer<float>);
RESOURCE(1, First, RaytracingAccelerationStructure);
RESOURCE(2, Second, RaytracingAccelerationStructure);

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    RaytracingAccelerationStructure scene = First;
    if (id == 1) scene = Second;
    RayDesc ray = { float3(0, 0, 0), 0, float3(0, 0, 1), 10 };
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 0xff, ray);
    query.Proceed();
    Out[id] = query.CommittedRayT();
}
