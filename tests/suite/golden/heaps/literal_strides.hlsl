// RUN: -fspv-target-env=vulkan1.1 -fspv-use-descriptor-heap -fvk-resource-heap-stride 128 -fvk-sampler-heap-stride 32
[numthreads(1, 1, 1)]
void main() {
    Texture2D<float4> source = ResourceDescriptorHeap[0];
    SamplerState filter = SamplerDescriptorHeap[0];
    RWStructuredBuffer<float4> target = ResourceDescriptorHeap[1];
    target[0] = source.SampleLevel(filter, 0.5, 0);
}
// CHECK-NOT: ArrayStrideIdEXT
// CHECK: ArrayStride 128
// CHECK: ArrayStride 32
// CHECK: ArrayStride 128
// CHECK-NOT: OpConstantSizeOfEXT
