// RUN: -T ps_6_6 -Wdxc-compat -fspv-target-env=vulkan1.3
struct Images { Texture2D image; SamplerState filter; };
struct Buffers { ByteAddressBuffer bytes; };
Images images;
Buffers buffers; // <- W0305
Texture2D grid[2][2];
Texture2D endless[][2] : register(t0, space1); // <- W0305
RWStructuredBuffer<uint> counted[2][2]; // <- W0305
[[vk::input_attachment_index(0)]] SubpassInput inputs[2]; // <- W0305
Texture2D<uint> integers;

float4 shifted(int2 offset) { return images.image.Load(0, offset); } // <- W0305
Texture2D pick(bool first) { if (first) return grid[0][0]; return images.image; }

float4 main(float2 uv : UV) : SV_Target {
    float4 c = images.image.Load(0, int2(1, 2)) + shifted(1) + pick(true)[0 .xx];
    c += pick(uv.x > 0)[0 .xx]; // <- W0305
    return c + integers.SampleLevel(images.filter, uv, 0); // <- W0305
}
