// A loop's continue construct may not hold an OpKill of its own.
// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-target-env=vulkan1.3
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 4}}: 0*4
// EXPECT Target: 1 2 0 0
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
float4 vertex(float2 corner : POSITION) : SV_Position { return float4(corner, 0, 1); }

uint pixel(float4 position : SV_Position) : SV_Target {
    uint i = 0;
    for (; i < uint(position.x); clip(1.5 - i)) ++i;
    return i + 1;
}
