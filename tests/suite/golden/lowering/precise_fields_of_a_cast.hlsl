// RUN: -T gs_6_0
struct Vertex { precise float4 position : SV_Position; };
struct Other { float4 position; };

[maxvertexcount(3)]
void main(point float4 v[1] : VALUE, inout PointStream<Vertex> stream) {
    stream.Append((Vertex)(v[0].x * v[0].y));
    stream.Append((Vertex)(v[0] + v[0].wzyx));
    Other other = {v[0] - v[0].yxwz};
    stream.Append((Vertex)other);
}
// CHECK-COUNT-3: NoContraction
