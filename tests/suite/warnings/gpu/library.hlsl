// RUN: -T lib_6_6 -Wgpu -fspv-target-env=vulkan1.3
struct Payload { float4 color; };
struct Attributes { float2 barycentrics; };
[[vk::binding(0, 1)]] Texture2D textures[];
[[vk::binding(0, 0)]] RaytracingAccelerationStructure scene;
[[vk::binding(1, 0)]] RWTexture2D<float4> target;

[shader("raygeneration")]
void generate() {
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 9};
    Payload payload;
    TraceRay(scene, 0, 255, 0, 0, 0, ray, payload);
    target[DispatchRaysIndex().xy] = payload.color + textures[DispatchRaysDimensions().z][0 .xx];
}

[shader("closesthit")]
void hit(inout Payload payload, Attributes attributes) {
    payload.color = textures[InstanceID()][0 .xx]; // <- W0770
}
