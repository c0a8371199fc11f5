// RUN: -T ps_6_6
Texture2D image;
SamplerState state;

float4 main(float2 uv : UV, nointerpolation int2 offset : OFFSET) : SV_Target {
    float4 unused = image.Load(0, offset);
    return image.Gather(state, uv, offset)
        + image.Sample(state, uv, offset)
        + image.Load(int3(uv, 0), offset);
}
