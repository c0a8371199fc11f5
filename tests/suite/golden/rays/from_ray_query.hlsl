// A hit from a query has no shader until it is given an index, and no hit at all is a NOP.
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2
#include "rays.hlsli"
struct Sphere { float3 normal; };

[shader("raygeneration")]
void main() {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, 0, 0xff, ray);
    query.Proceed();
    Sphere sphere = { 1, 2, 3 };
    dx::HitObject hit = dx::HitObject::FromRayQuery(query, 7, sphere);
    // CHECK: OpVariable {{%\w+}} HitObjectAttributeEXT
    // CHECK: OpRayQueryGetIntersectionTypeKHR
    // CHECK-DAG: OpHitObjectRecordEmptyEXT
    // CHECK-DAG: OpHitObjectRecordFromQueryEXT {{%\w+}} %query %uint_0 {{%\w+}} %uint_7
    if (Out[0] > 0) hit.SetShaderTableIndex(2);
    // CHECK: OpHitObjectSetShaderBindingTableRecordIndexEXT
    Payload payload = { 1 };
    dx::HitObject::Invoke(hit, payload);
    // CHECK: [[IS_BOUND:%\w+]] = OpIEqual %bool {{%\w+}} %uint_0
    // CHECK: OpBranchConditional [[IS_BOUND]]
    // CHECK: OpHitObjectExecuteShaderEXT
    Out[0] = dx::HitObject::FromRayQuery(query).GetInstanceID();
    // CHECK: OpHitObjectRecordFromQueryEXT {{%\w+}} %query %uint_0 {{%\w+}} %uint_0
}
