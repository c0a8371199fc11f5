// A triangle over the left of two pixels, from a vertex buffer.
// MEMORY Corners: 0.0 -3.0  0.0 3.0  -3.0 0.0
// MEMORY Target {OutputProps: {Width: 2}}: 9 9
// EXPECT Target: 7 0
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
float4 vertex(float2 corner : POSITION) : SV_Position { return float4(corner, 0, 1); }

uint pixel() : SV_Target { return 7; }
