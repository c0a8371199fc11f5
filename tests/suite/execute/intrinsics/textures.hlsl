// A texel's red is its number, 20 more in the second level, and its green is 100 more.
// BUFFER Out: 0*43
// BUFFER Image {Kind: Texture2D, Format: Float32, Channels: 2, OutputProps: {Width: 4, Height: 4, MipLevels: 2}}: 0 100
// BUFFER Image: 1 101 2 102 3 103
// BUFFER Image: 4 104 5 105 6 106 7 107
// BUFFER Image: 8 108 9 109 10 110 11 111
// BUFFER Image: 12 112 13 113 14 114 15 115
// BUFFER Image: 20 120 21 121 22 122 23 123
// SAMPLER Point {MinFilter: Nearest, MagFilter: Nearest}
// BUFFER Combined {Kind: SampledTexture2D, Format: Float32, Channels: 2, OutputProps: {Width: 4, Height: 4, MipLevels: 2}}: 0 100
// BUFFER Combined: 1 101 2 102 3 103
// BUFFER Combined: 4 104 5 105 6 106 7 107
// BUFFER Combined: 8 108 9 109 10 110 11 111
// BUFFER Combined: 12 112 13 113 14 114 15 115
// BUFFER Combined: 20 120 21 121 22 122 23 123
// SAMPLER Combined {MinFilter: Nearest, MagFilter: Nearest}
// BUFFER Offsets: 1 0 0 -1
// BUFFER Samples {Kind: Texture2DMS, OutputProps: {Width: 2}}: 7 7
#include "results.hlsli"
Texture2D<float2> Image : register(t1);
SamplerState Point : register(s2);
[[vk::binding(3)]] vk::SampledTexture2D<float2> Combined;
StructuredBuffer<int2> Offsets : register(t4);
Texture2DMS<uint> Samples : register(t5);

[numthreads(1, 1, 1)]
void main() {
    float2 centre = 0.375, corner = 0.5;
    int2 right = Offsets[0], up = Offsets[1];
    uint width, height, count;

    put(Image.SampleLevel(Point, centre, 0));
    // EXPECT Out: 5.0 105.0
    put(Image.SampleLevel(Point, centre, 0, int2(1, -1)).x);
    // EXPECT Out: 2.0
    put(Image.SampleLevel(Point, centre, 1, int2(1, 1)).x);
    // EXPECT Out: 23.0
    put(Image.SampleGrad(Point, centre, float2(0.5, 0), float2(0, 0.5)).x);
    // EXPECT Out: 20.0
    put(Image.SampleGrad(Point, centre, 0.01, 0.01, 0, 1.0).x);
    // EXPECT Out: 20.0
    put(Combined.SampleLevel(centre, 0, int2(0, 1)).y);
    // EXPECT Out: 109.0

    put(Image.Gather(Point, corner));
    // EXPECT Out: 9.0 10.0 6.0 5.0
    put(Image.GatherGreen(Point, corner, right));
    // EXPECT Out: 110.0 111.0 107.0 106.0
    put(Combined.GatherRed(corner, int2(-1, 0)));
    // EXPECT Out: 8.0 9.0 5.0 4.0
    put(Image.GatherRed(Point, corner, int2(1, 0), int2(0, -1), int2(0, 0), int2(-1, 1)));
    // EXPECT Out: 6.0 1.0 5.0 8.0
    put(Image.GatherRed(Point, corner, right, up, up, right));
    // EXPECT Out: 10.0 6.0 2.0 6.0

    put(Image.Load(int3(1, 0, 1)).x);
    // EXPECT Out: 21.0
    put(Image.Load(int3(1, 1, 0), int2(2, 1)));
    // EXPECT Out: 11.0 111.0
    put(Combined.Load(int3(3, 3, 0)).x);
    // EXPECT Out: 15.0
    Image.GetDimensions(1, width, height, count);
    put(uint3(width, height, count));
    // EXPECT Out: 2 2 2
    Combined.GetDimensions(centre.x, centre.y);
    put(centre);
    // EXPECT Out: 4.0 4.0
    Samples.GetDimensions(width, height, count);
    put(uint3(width, height, count));
    // EXPECT Out: 2 1 4
    put(float4(Samples.GetSamplePosition(right.x), Samples.GetSamplePosition(4)));
    // EXPECT Out: 0.375 -0.125 0.0 0.0
}
