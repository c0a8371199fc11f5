// The fault shows inside the library's function, and is reported at its call.
// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
RaytracingAccelerationStructure scene;

[shader("raygeneration")]
void main() {
    float4 colour = 0;
    TraceRay(scene, 0, 255, 0, 0, 0, (RayDesc)0, colour);
}
