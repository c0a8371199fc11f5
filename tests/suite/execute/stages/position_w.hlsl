// With the flag, a pixel shader sees w itself, as in Direct3D, and not its reciprocal.
// RUN: -fvk-use-dx-position-w
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 1}}: 9
// EXPECT Target: 4
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
float4 vertex(float2 corner : POSITION) : SV_Position { return 4 * float4(corner, 0, 1); }

uint pixel(float4 position : SV_Position) : SV_Target { return round(position.w); }
