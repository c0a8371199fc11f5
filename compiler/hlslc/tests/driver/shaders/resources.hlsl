struct Light {
    float intensity;
    float3 color;
    float2 falloff[2];
    float2x3 basis;
    uint flags;
};

struct Constants {
    float exposure;
    float3 tint;
    row_major float3x4 toWorld;
};

cbuffer Frame : register(b3, space1) {
    float time;
    Light sun;
    float weights[3];
    float last;
};

float loose;
ConstantBuffer<Light> lamps[2] : register(b4, space1);
StructuredBuffer<Light> lights : register(t0);
RWByteAddressBuffer bytes : register(u1, space2);
Texture2D images[] : register(t0, space3);
Texture2D unused;
SamplerState filter : register(s5);
RWTexture2D<float4> target;
Buffer<float4> table;
RWBuffer<uint> counts;
[[vk::input_attachment_index(1)]] SubpassInput before;
[[vk::push_constant]] Constants constants;
[[vk::constant_id(7)]] const int index = 1;

float4 main(float2 uv : TEXCOORD0, float fog : FOG) : SV_Target2 {
    bytes.Store(0, lights[index].flags + lamps[1].flags);
    target[uint2(uv)] = table[index] * constants.exposure;
    counts[0] = 1;
    return images[index].Sample(filter, uv) * time * loose * fog + before.SubpassLoad();
}
