// lavapipe's images are larger than its buffers, so no run there would notice a stride that ignores buffers.
// RUN: -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
[numthreads(1, 1, 1)]
void main() {
    Texture2D<float4> source = ResourceDescriptorHeap[0];
    SamplerState filter = SamplerDescriptorHeap[0];
    RWTexture2D<float4> target = ResourceDescriptorHeap[1];
    target[uint2(0, 0)] = source.SampleLevel(filter, 0.5, 0);
}
// CHECK: OpDecorateId {{%\w+}} ArrayStrideIdEXT [[STRIDE:%\w+]]
// CHECK: OpDecorateId {{%\w+}} ArrayStrideIdEXT [[SAMPLER_STRIDE:%\w+]]
// CHECK: OpDecorateId {{%\w+}} ArrayStrideIdEXT [[STRIDE]]
// CHECK: [[IMAGE:%\w+]] = OpTypeImage %float 2D 2 0 0 1 Unknown
// CHECK: [[BUFFER:%\w+]] = OpTypeBufferEXT StorageBuffer
// CHECK: [[IMAGE_SIZE:%\w+]] = OpConstantSizeOfEXT %uint [[IMAGE]]
// CHECK: [[BUFFER_SIZE:%\w+]] = OpConstantSizeOfEXT %uint [[BUFFER]]
// CHECK: [[IS_LARGER:%\w+]] = OpSpecConstantOp %bool UGreaterThan [[IMAGE_SIZE]] [[BUFFER_SIZE]]
// CHECK: [[STRIDE]] = OpSpecConstantOp %uint Select [[IS_LARGER]] [[IMAGE_SIZE]] [[BUFFER_SIZE]]
// CHECK: [[SAMPLER:%\w+]] = OpTypeSampler
// CHECK: [[SAMPLER_STRIDE]] = OpConstantSizeOfEXT %uint [[SAMPLER]]
