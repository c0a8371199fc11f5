// The pragma orders a matrix that is the element of a buffer. A parameter or a local reads the buffer in
// the buffer's own order, wherever it was declared.
// BUFFER Out: 0*10
// BUFFER Columns: 1.0 2.0 3.0 4.0
// BUFFER Rows: 1.0 2.0 3.0 4.0
// BUFFER Aliased: 1.0 2.0 3.0 4.0
// BUFFER Stated: 1.0 2.0 3.0 4.0
// BUFFER Written: 0*4
// BUFFER Boxes: 1.0 2.0 3.0 4.0 1.0 2.0 3.0 4.0
// EXPECT Out: 3.0 2.0 2.0 3.0 2.0 3.0 2.0 3.0 3.0 2.0
// EXPECT Written: 1.0 3.0 2.0 4.0
#include "results.hlsli"
typedef float2x2 Matrix;
StructuredBuffer<float2x2> Columns : register(t1);
float early(StructuredBuffer<float2x2> buffer) { return buffer[0][0][1]; }

#pragma pack_matrix(row_major)
StructuredBuffer<float2x2> Rows : register(t2);
StructuredBuffer<Matrix> Aliased : register(t3);
StructuredBuffer<column_major float2x2> Stated : register(t4);
RWStructuredBuffer<matrix<float, 2, 2> > Written : register(u5);
// As in DXC, it does not reach a type that depends on a template's parameter.
template <typename T> struct Box { T given; float2x2 own; };
StructuredBuffer<Box<float2x2> > Boxes : register(t6);
float late(StructuredBuffer<float2x2> buffer) { return early(buffer); }

[numthreads(1, 1, 1)]
void main() {
  put(float4(Columns[0][0][1], Rows[0][0][1], Aliased[0][0][1], Stated[0][0][1]));
  put(float3(early(Rows), late(Columns), late(Rows)));
  StructuredBuffer<float2x2> local = Columns;
  put(local[0][0][1]);
  put(float2(Boxes[0].given[0][1], Boxes[0].own[0][1]));
  Written[0] = Columns[0];
}
