// Bools, matrices, arrays, bases and nested structs cross from one stage to the next, packed or not.
// RUN:
// RUN: -pack-optimized
// RUN: -fvk-stage-io-order=alpha
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 1}}: 0
// EXPECT Out: ~1.0 ~2.0 ~3.0 ~4.0 ~5.0 ~6.0 ~7.0 ~8.0 ~9.0 1.0 0.0 1.0 11.0 12.0 13.0
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  RenderTarget: Target
*/
RWStructuredBuffer<float> Out;

struct Base { float first : ZULU; };
struct Pair { float a; float b[2]; };
struct Varyings : Base {
    float2x2 grid : GRID;
    Pair pair : PAIR;
    float last : ALPHA;
    float4 position : SV_Position;
    bool3 flags : FLAGS;
    int3 counts : COUNTS;
};

Varyings vertex(float2 corner : POSITION) {
    Varyings v = { 1, 2, 3, 4, 5, 6, 7, 8, 9, corner, 0, 1, true, false, true, 11, 12, 13 };
    return v;
}

uint pixel(Varyings v) : SV_Target {
    float all[15] = { v.first, v.grid, v.pair, v.last, v.flags, v.counts };
    for (uint i = 0; i < 15; i++) Out[i] = all[i];
    return 1;
}
