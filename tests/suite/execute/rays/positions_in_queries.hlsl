// The triangle is a candidate, since allowing micromaps does not make it opaque.
// RUN: -T cs_6_10 -fvk-use-scalar-layout
// REQUIRES: VK_KHR_ray_query VK_KHR_ray_tracing_position_fetch
// MEMORY Corners: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// EXPECT Out: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// EXPECT Out: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
/* PIPELINE
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3, Opaque: false}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Triangle}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
*/
RWByteAddressBuffer Out;
RaytracingAccelerationStructure Scene;

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(0, 0, -1), 0, float3(0, 0, 1), 10 };
    RayQuery<RAY_FLAG_NONE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(Scene, 0, 0xff, ray);
    while (query.Proceed()) {
        Out.Store(0, query.CandidateTriangleObjectPositions());
        query.CommitNonOpaqueTriangleHit();
    }
    Out.Store(36, query.CommittedTriangleObjectPositions());
}
