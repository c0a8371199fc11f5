// Two instances turn one point into a quad each, through a function that is handed the stream.
// MEMORY Points: 5.0
// MEMORY Target {OutputProps: {Width: 4}}: 0*4
// EXPECT Target: 50 0 161 0
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Geometry, Entry: geometry}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Points
  VertexAttributes: [{Format: Float32, Channels: 1, Offset: 0}]
  Topology: PointList
  RenderTarget: Target
*/
struct Seed { float value : VALUE; };
struct Corner {
    float4 position : SV_Position;
    uint value : VALUE;
    bool is_second : SECOND;
    uint primitive : SV_PrimitiveID;
};

Seed vertex(Seed seed) { return seed; }

[noinline] void quad(inout TriangleStream<Corner> stream, float left, Corner corner) {
    for (uint i = 0; i < 4; i++) {
        corner.position = float4(left + (i & 1) * 0.5, i < 2 ? -1 : 1, 0, 1);
        stream.Append(corner);
    }
    stream.RestartStrip();
}

[instance(2)]
[maxvertexcount(4)]
void geometry(point Seed seeds[1], uint instance : SV_GSInstanceID, inout TriangleStream<Corner> stream) {
    Corner corner = { (float4)0, seeds[0].value + instance, instance == 1, instance };
    quad(stream, instance - 1.0, corner);
}

uint pixel(Corner corner) : SV_Target { return corner.is_second * 100 + corner.value * 10 + corner.primitive; }
