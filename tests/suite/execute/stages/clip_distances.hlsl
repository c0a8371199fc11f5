// The distances share one array by their indices. The one that is x clips the left half away.
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 2}}: 0 0
// EXPECT Target: 0 235
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
float4 vertex(float2 corner : POSITION, out float side : SV_ClipDistance3,
              out float2 pair : SV_ClipDistance1) : SV_Position {
    side = corner.x;
    pair = float2(2, 3);
    return float4(corner, 0, 1);
}

uint pixel(float distances[3] : SV_ClipDistance) : SV_Target {
    return round(distances[0] * 100 + distances[1] * 10 + distances[2] * 10);
}
