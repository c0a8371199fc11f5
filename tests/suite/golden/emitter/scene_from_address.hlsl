// An acceleration structure that inline SPIR-V makes passes through locals, structs and calls.
// RUN: -T lib_6_6 -fspv-target-env=vulkan1.2
// RUN: -T lib_6_6 -fspv-target-env=vulkan1.2 -O0 -fspv-debug=vulkan
[[vk::ext_instruction(/* OpConvertUToAccelerationStructureKHR */ 4447)]]
RaytracingAccelerationStructure scene_at(uint64_t address);

struct World { RaytracingAccelerationStructure scene; uint mask; };
struct Payload { bool is_blocked; };
uint64_t address;

bool is_blocked(World world, RayDesc ray) {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(world.scene, 0, world.mask, ray);
    return query.Proceed();
}

[shader("raygeneration")]
void main() {
    World world = { scene_at(address), 255 };
    RayDesc ray = (RayDesc)1;
    Payload payload = { is_blocked(world, ray) };
    while (payload.is_blocked) {
        TraceRay(world.scene, 0, 255, 0, 0, 0, ray, payload);
    }
}
// CHECK: OpConvertUToAccelerationStructureKHR
// CHECK: OpRayQueryInitializeKHR
// CHECK: OpTraceRayKHR
