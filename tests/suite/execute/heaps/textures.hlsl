// Each invocation reads another texture of every shape.
// FORMS: bound emulated native
// BUFFER Line {Kind: Texture1D, OutputProps: {Width: 2}}: 0 1 | 0 2
// BUFFER Lines {Kind: Texture1DArray, OutputProps: {Width: 1, Layers: 2}}: 0 3 | 0 4
// BUFFER Sheet {Kind: Texture2D, OutputProps: {Width: 1, Height: 2}}: 0 5 | 0 6
// BUFFER Sheets {Kind: Texture2DArray, OutputProps: {Width: 1, Layers: 2}}: 0 7 | 0 8
// BUFFER Volume {Kind: Texture3D, OutputProps: {Width: 1, Height: 1, Depth: 2}}: 0 9 | 0 10
// BUFFER Cube {Kind: TextureCube, Format: Float32, OutputProps: {Width: 1}}: 0 0 11 0 0 0 | 0 0 12 0 0 0
// BUFFER Cubes {Kind: TextureCubeArray, Format: Float32, OutputProps: {Width: 1, Layers: 2}}: 0*6 13 0*5 | 0*6 14 0*5
// BUFFER Samples {Kind: Texture2DMS, OutputProps: {Width: 1}}: 15 | 16
// BUFFER Layers {Kind: Texture2DMSArray, OutputProps: {Width: 1, Layers: 2}}: 0 17 | 0 18
// SAMPLER Point {MinFilter: Nearest, MagFilter: Nearest}
// EXPECT Out: 1 3 5 7 9 11 13 15 17  2 4 6 8 10 12 14 16 18
#include "forms.hlsli"
RESOURCE_ARRAY(0, Line, 2, Texture1D<uint>)
RESOURCE_ARRAY(2, Lines, 2, Texture1DArray<uint>)
RESOURCE_ARRAY(4, Sheet, 2, Texture2D<uint>)
RESOURCE_ARRAY(6, Sheets, 2, Texture2DArray<uint>)
RESOURCE_ARRAY(8, Volume, 2, Texture3D<uint>)
RESOURCE_ARRAY(10, Cube, 2, TextureCube<float>)
RESOURCE_ARRAY(12, Cubes, 2, TextureCubeArray<float>)
RESOURCE_ARRAY(14, Samples, 2, Texture2DMS<uint>)
RESOURCE_ARRAY(16, Layers, 2, Texture2DMSArray<uint>)
SAMPLER(18, Point, SamplerState);
RESOURCE(19, Out, RWStructuredBuffer<uint>);

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint at = 9 * id;
    Out[at++] = Line(id)[1];
    Out[at++] = Lines(id)[uint2(0, 1)];
    Out[at++] = Sheet(id)[uint2(0, 1)];
    Out[at++] = Sheets(id)[uint3(0, 0, 1)];
    Out[at++] = Volume(id)[uint3(0, 0, 1)];
    Out[at++] = Cube(id).SampleLevel(Point, float3(0, 1, 0), 0);
    Out[at++] = Cubes(id).SampleLevel(Point, float4(1, 0, 0, 1), 0);
    Out[at++] = Samples(id).Load(int2(0, 0), 2);
    Out[at++] = Layers(id).Load(int3(0, 0, 1), 2);
}
