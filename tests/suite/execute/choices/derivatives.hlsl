// Neighbouring pixels sample different textures, and each must still find mip level 1.
// FORMS: bound emulated native
// BUFFER A {Kind: Texture2D, Format: Float32, OutputProps: {Width: 2, Height: 2, MipLevels: 2}}: 0*4 1
// BUFFER B {Kind: Texture2D, Format: Float32, OutputProps: {Width: 2, Height: 2, MipLevels: 2}}: 0*4 2
// SAMPLER Point {MinFilter: Nearest, MagFilter: Nearest}
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 2, Height: 2}}: 0*4
// EXPECT Target: 11 22 22 11
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
#include "forms.hlsli"
RESOURCE(0, A, Texture2D<float>);
RESOURCE(1, B, Texture2D<float>);
SAMPLER(2, Point, SamplerState);

float4 vertex(float2 corner : POSITION) : SV_Position { return float4(corner, 0, 1); }

uint pixel(float4 position : SV_Position) : SV_Target {
    Texture2D<float> chosen = A;
    if (uint(position.x) != uint(position.y)) chosen = B;
    return chosen.Sample(Point, position.xy) * 10 + chosen.SampleBias(Point, position.xy / 4, 2);
}
