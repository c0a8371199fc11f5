// An offset counts sixteenths of a pixel, and the input may arrive through a struct and a call.
// The viewport is flipped, so y grows upwards.
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 1}}: 0
// EXPECT Out: ~0.0 ~0.5 ~1.0 ~-0.25 ~0.0
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
RWStructuredBuffer<float> Out;
struct Varyings { float4 position : SV_Position; float2 place : PLACE; };

Varyings vertex(float2 corner : POSITION) {
    Varyings v = { corner, 0, 1, corner };
    return v;
}

[noinline] float2 moved(Varyings v, int2 offset) { return EvaluateAttributeSnapped(v.place, offset); }

uint pixel(Varyings v) : SV_Target {
    Out[0] = v.place.x;
    Out[1] = moved(v, int2(4, -8)).x;
    Out[2] = moved(v, int2(4, -8)).y;
    Out[3] = EvaluateAttributeSnapped(v.place.yx, int2(0, 2)).x;
    Out[4] = EvaluateAttributeCentroid(v.place.y);
    return 1;
}
