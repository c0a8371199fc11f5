// Nothing names the stream once its `Append` has been replaced.
// RUN: -T gs_6_0 -fprint-ir=built-ins
// RUN: -T gs_6_0 -fprint-ir=final-sweep
struct Vertex { float size : SIZE; };

[maxvertexcount(1)]
void main(point Vertex corners[1], inout PointStream<Vertex> stream) { stream.Append(corners[0]); }
