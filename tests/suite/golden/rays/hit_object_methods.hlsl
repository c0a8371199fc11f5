// Each method becomes the instruction that the Vulkan extension names for it.
// RUN: -T lib_6_10 -fspv-target-env=vulkan1.2
// RUN: -T lib_6_10 -fspv-target-env=vulkan1.2 -fspv-debug=vulkan
// RUN: -T lib_6_10 -fspv-target-env=vulkan1.2 -fsanitize=all
// RUN: -T lib_6_10 -fspv-target-env=vulkan1.2 -HV 202x
#include "rays.hlsli"
using namespace dx;

[shader("closesthit")]
void main(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    const HitObject hit = trace(payload);
    // CHECK: OpCapability RayTracingPositionFetchKHR
    // CHECK: OpHitObjectTraceRayEXT
    Out[0] = hit.IsMiss();
    // CHECK: OpHitObjectIsMissEXT
    Out[1] = hit.GetRayFlags();
    // CHECK: OpHitObjectGetRayFlagsEXT
    Out[2] = hit.GetRayTMin();
    // CHECK: OpHitObjectGetRayTMinEXT
    Out[3] = hit.GetRayTCurrent();
    // CHECK: OpHitObjectGetRayTMaxEXT
    Out[4] = hit.GetWorldRayOrigin().x;
    // CHECK: OpHitObjectGetWorldRayOriginEXT
    Out[5] = hit.GetWorldRayDirection().x;
    // CHECK: OpHitObjectGetWorldRayDirectionEXT
    Out[6] = hit.GetObjectRayOrigin().x;
    // CHECK: OpHitObjectGetObjectRayOriginEXT
    Out[7] = hit.GetObjectRayDirection().x;
    // CHECK: OpHitObjectGetObjectRayDirectionEXT
    Out[8] = hit.GetObjectToWorld3x4()[2][3];
    // CHECK: OpHitObjectGetObjectToWorldEXT
    Out[9] = hit.GetObjectToWorld4x3()[3][2];
    // CHECK: OpHitObjectGetObjectToWorldEXT
    Out[10] = hit.GetWorldToObject3x4()[2][3];
    // CHECK: OpHitObjectGetWorldToObjectEXT
    Out[11] = hit.GetWorldToObject4x3()[3][2];
    // CHECK: OpHitObjectGetWorldToObjectEXT
    Out[12] = hit.GetInstanceIndex();
    // CHECK: OpHitObjectGetInstanceIdEXT
    Out[13] = hit.GetInstanceID();
    // CHECK: OpHitObjectGetInstanceCustomIndexEXT
    Out[14] = hit.GetGeometryIndex();
    // CHECK: OpHitObjectGetGeometryIndexEXT
    Out[15] = hit.GetPrimitiveIndex();
    // CHECK: OpHitObjectGetPrimitiveIndexEXT
    Out[16] = hit.GetHitKind();
    // CHECK: OpHitObjectGetHitKindEXT
    Out[17] = hit.GetShaderTableIndex();
    // CHECK: OpHitObjectGetShaderBindingTableRecordIndexEXT
    Out[18] = hit.LoadLocalRootTableConstant(8);
    // CHECK: OpHitObjectGetShaderRecordBufferHandleEXT
    Out[19] = hit.TriangleObjectPositions().p2.y;
    // CHECK: OpHitObjectGetIntersectionTriangleVertexPositionsEXT
    hit.GetAttributes(attributes);
    // CHECK: OpHitObjectGetAttributesEXT
    HitObject miss = HitObject::MakeMiss(0, 0x10002, ray);
    // CHECK: OpHitObjectRecordMissEXT [[MISS:%\w+]] %uint_0 %uint_2
    miss.SetShaderTableIndex(attributes.barycentrics.x);
    // CHECK: OpHitObjectSetShaderBindingTableRecordIndexEXT [[MISS]]
    HitObject::Invoke(miss, payload);
    // CHECK: OpHitObjectExecuteShaderEXT [[MISS]]
    HitObject::Invoke<Payload>(HitObject::MakeNop(), payload);
    // CHECK: OpHitObjectRecordEmptyEXT
}
