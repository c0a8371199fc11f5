// `Append` becomes a store to the output, and the emission of a vertex.
// RUN: -T gs_6_0 -fprint-ir=optimize
// RUN: -T gs_6_0 -fprint-ir=stage-io
struct Vertex { float size : SIZE; };

[maxvertexcount(1)]
void main(point Vertex corners[1], inout PointStream<Vertex> stream) { stream.Append(corners[0]); }
