// The host lays texels out by mip level, then layer, slice and row.
// `Bytes` has another format than its type implies.
// RUN: -fspv-use-unknown-image-format
// FORMS: bound emulated native
// BUFFER Line {Kind: Texture1D, OutputProps: {Width: 2, MipLevels: 2}}: 1 2 3
// BUFFER Lines {Kind: Texture1DArray, OutputProps: {Width: 2, Layers: 2}}: 1 2 3 4
// BUFFER Sheets {Kind: Texture2DArray, OutputProps: {Width: 2, Layers: 2, MipLevels: 2}}: 1 2 3 4 5 6
// BUFFER Cubes {Kind: TextureCubeArray, Format: Float32, OutputProps: {Width: 1, Layers: 2}}: 0*6 1 2 3 4 5 6
// BUFFER Samples {Kind: Texture2DMSArray, OutputProps: {Width: 2, Layers: 2}}: 7 7 8 8
// BUFFER Bytes {Kind: Buffer, TexelFormat: RGBA8Unorm}: 0x0000ff00
// BUFFER Volume {Kind: RWTexture3D, OutputProps: {Width: 1, Height: 2, Depth: 2}}: 1 2 3 4
// SAMPLER Point {MinFilter: Nearest, MagFilter: Nearest}
// EXPECT Volume: 1 2 30 4
// EXPECT Out: 3 3 6 3 8 1
#include "forms.hlsli"
RESOURCE(0, Line, Texture1D<uint>);
RESOURCE(1, Lines, Texture1DArray<uint>);
RESOURCE(2, Sheets, Texture2DArray<uint>);
RESOURCE(3, Cubes, TextureCubeArray<float>);
RESOURCE(4, Samples, Texture2DMSArray<uint>);
RESOURCE(5, Bytes, Buffer<float4>);
RESOURCE(6, Volume, RWTexture3D<uint>);
SAMPLER(7, Point, SamplerState);
RESOURCE(8, Out, RWStructuredBuffer<uint>);

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Line.Load(int2(0, 1));
    Out[1] = Lines.Load(int3(0, 1, 0));
    Out[2] = Sheets.Load(int4(0, 0, 1, 1));
    Out[3] = Cubes.SampleLevel(Point, float4(0, 1, 0, 1), 0);
    Out[4] = Samples.Load(int3(1, 0, 1), 3);
    Out[5] = Bytes[0].g;
    Volume[uint3(0, 0, 1)] = Volume[uint3(0, 0, 1)] * 10;
}
