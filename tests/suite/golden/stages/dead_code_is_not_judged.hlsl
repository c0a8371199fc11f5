// RUN: -T vs_6_6 -E vertex
// RUN: -T vs_6_6 -E vertex -O0 -HV 2018
// RUN: -T ps_6_6 -E pixel
// RUN: -E compute
// RUN: -E compute -O0 -fspv-extension=SPV_KHR_multiview
// CHECK: OpCapability Shader
// CHECK-NOT: OpCapability
// CHECK-NOT: OpExtension
// CHECK-NOT: {{Interlock|Derivative}}
// CHECK: OpImageSampleExplicitLod
Texture2D image;
SamplerState filter;
RasterizerOrderedTexture2D<float4> ordered;
RWStructuredBuffer<float4> output;
[[vk::input_attachment_index(0)]] SubpassInput attachment;
groupshared float total;

float4 everything(float2 uv, bool is_on) {
    float4 filtered = image.Sample(filter, uv), at_level = image.SampleLevel(filter, uv, 0);
    if (is_on) {
        clip(ddx_fine(uv) + WaveGetLaneCount() + WaveActiveSum(uv) + RayTMin());
        total = attachment.SubpassLoad().x + EvaluateAttributeCentroid(uv).x;
        GroupMemoryBarrierWithGroupSync();
        ordered[uint2(uv)] += image.CalculateLevelOfDetail(filter, uv);
        SetMeshOutputCounts(1, 1);
        IgnoreHit();
    }
    for (uint i = 0; i < is_on * 4; i++) at_level += image.SampleBias(filter, uv, i);
    return is_on ? filtered : at_level;
}

float4 vertex(float2 uv : UV) : SV_Position { return everything(uv, false); }
float4 pixel(float2 uv : UV) : SV_Target { return everything(uv, false); }
[numthreads(4, 1, 1)] void compute() { output[0] = everything(output[1].xy, false); }
