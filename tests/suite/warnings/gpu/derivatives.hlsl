// RUN: -T ps_6_6 -Wgpu -fspv-target-env=vulkan1.3
Texture2D image : register(t0);
SamplerState filter : register(s0);
cbuffer Settings : register(b1) { uint count; };

float4 fetch(float2 uv) { return image.Sample(filter, uv); }
float4 fetch_near(float2 uv) { return image.SampleBias(filter, uv, -1); } // <- W0772

float4 main(float2 uv : UV, nointerpolation uint kind : KIND, bool front : SV_IsFrontFace) : SV_Target {
    float4 c = 0;
    if (count > 1 || kind == 2 || front) c += fetch(uv);
    if (WaveActiveAnyTrue(uv.x > 0) && QuadReadLaneAt(uv.y, 0) > 0) c += fetch(uv * 2);
    float2 dx = ddx(uv), dy = ddy(uv);
    if (uv.x > 0.5) c += image.SampleGrad(filter, uv, dx, dy) + image.Gather(filter, uv);
    for (uint i = 0; i < count; i++) c += fetch(uv * i);
    clip(c.a - 0.5);
    c += fetch(uv + 1);

    if (uv.y > 0.5) c += fetch_near(uv);
    if (c.r > 0) c += fwidth(uv.x); // <- W0772
    c += uv.x > 0.25 ? image.Sample(filter, -uv) : 0; // <- W0772
    c += uv.x > 0.75 && ddx(uv.y) > 0; // <- W0772
    while (c.g < 1) c += image.Sample(filter, c.xy); // <- W0772
    if (c.b > 9) return c;
    return c * image.CalculateLevelOfDetail(filter, uv); // <- W0772
}
