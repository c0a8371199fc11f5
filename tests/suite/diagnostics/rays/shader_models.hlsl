// RUN: -T lib_6_8 -fspv-target-env=vulkan1.2
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -fspv-extension=SPV_NV_ray_tracing
struct Payload { float3 value; };

[shader("closesthit")]
void main(inout Payload payload, BuiltInTriangleIntersectionAttributes) {
    dx::HitObject hit;
    dx::MaybeReorderThread(1, 1);
    payload.value = TriangleObjectPositions().p0;
}
