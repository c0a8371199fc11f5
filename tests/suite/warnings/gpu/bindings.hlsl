// RUN: -T ps_6_6 -Wgpu
Texture2D image : register(t0);
SamplerState filter : register(s0);
Texture2D<uint> same_type : register(t0);
RWTexture2D<float4> unused : register(u0);
Texture2D other_set : register(t1, space1);
StructuredBuffer<float4> colors : register(t1);
cbuffer Settings : register(b1) { float4 tint; }; // <- W0773
RWBuffer<float4> texels : register(u0); // <- W0773
Texture2D mutable_images[] : register(t0, space2);
Buffer<float4> mutable_texels[] : register(t0, space2);

float4 main(float2 uv : UV) : SV_Target {
    return image.Sample(filter, uv) + same_type[0 .xx] + other_set[0 .xx] + colors[0] * tint + texels[0]
        + mutable_images[0][0 .xx] + mutable_texels[1][0];
}
