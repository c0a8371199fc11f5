// RUN: -T vs_6_6 -E vertex
// RUN: -T ps_6_6 -E pixel
// RUN: -E compute
Texture2D<float4> image;
SamplerState filter;
RWStructuredBuffer<float> output;
groupshared float total;

float4 vertex(float2 uv : UV) : SV_Position {
    clip(uv);
    return image.Sample(filter, uv);
}

float4 pixel() : SV_Target {
    GroupMemoryBarrierWithGroupSync();
    return total;
}

[numthreads(3, 1, 1)]
void compute() { output[0] = ddx(output[1]); }
