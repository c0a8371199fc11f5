// One pixel of a quad asks another texture than the rest. The wider the texture, the higher its level.
// FORMS: bound emulated native
// BUFFER Plain {Kind: Texture2D, Format: Float32, OutputProps: {Width: 2, Height: 2, MipLevels: 2}}: 0*5
// BUFFER Small {Kind: Texture2D, Format: Float32, OutputProps: {Width: 4, Height: 4, MipLevels: 3}}: 0*21
// BUFFER Large {Kind: Texture2D, Format: Float32, OutputProps: {Width: 8, Height: 8, MipLevels: 4}}: 0*85
// SAMPLER Point {MinFilter: Nearest, MagFilter: Nearest}
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 4, Height: 2}}: 0*8
// EXPECT Target: 1 1 2 1  1 3 1 1
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
#include "forms.hlsli"
RESOURCE(1, Small, Texture2D<float>);
RESOURCE(2, Large, Texture2D<float>);
SAMPLER(3, Point, SamplerState);
[[vk::binding(0)]] Texture2D<float> Plain;

float4 vertex(float2 corner : POSITION) : SV_Position { return float4(corner, 0, 1); }

uint pixel(float4 position : SV_Position) : SV_Target {
    Texture2D<float> chosen = Plain;
    if (all(uint2(position.xy) == uint2(1, 1))) chosen = Large;
    if (all(uint2(position.xy) == uint2(2, 0))) chosen = Small;
    return round(chosen.CalculateLevelOfDetailUnclamped(Point, position.xy));
}
