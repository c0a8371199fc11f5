// The decoration belongs on what an access takes as its operand, and on nothing that is uniform.
// RUN: -T ps_6_6 -fspv-target-env=vulkan1.2
float4 main(float2 uv : UV, nointerpolation uint slot : SLOT) : SV_Target {
    Texture2D<float4> image = ResourceDescriptorHeap[0];
    SamplerState filter = SamplerDescriptorHeap[NonUniformResourceIndex(slot)];
    StructuredBuffer<float4> tints = ResourceDescriptorHeap[NonUniformResourceIndex(slot) + 1];
    return image.Sample(filter, uv) * tints[0];
}
// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-DAG: OpCapability StorageBufferArrayNonUniformIndexing
// CHECK: OpDecorate [[SLOT:%\w+]] NonUniform
// CHECK-NEXT: OpDecorate [[SAMPLER:%\w+]] NonUniform
// CHECK-NEXT: OpDecorate [[COMBINED:%\w+]] NonUniform
// CHECK-NEXT: OpDecorate [[TINT:%\w+]] NonUniform
// CHECK-NOT: NonUniform
// CHECK: [[SAMPLER]] = OpLoad {{%\w+}} [[SLOT]]
// CHECK: [[COMBINED]] = OpSampledImage
// CHECK: OpLoad %v4float [[TINT]]
