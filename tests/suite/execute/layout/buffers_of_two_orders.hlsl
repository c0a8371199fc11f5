// A buffer is read in the order of its own declaration, whatever variable, field or result it passes through.
// BUFFER Out: 0*9
// BUFFER Columns: 1.0 2.0 3.0 4.0
// BUFFER Rows: 1.0 2.0 3.0 4.0
// BUFFER Written: 0*4
// BUFFER In: 1
// EXPECT Out: 2.0 2.0 3.0 2.0 3.0 5.0 2.0 3.0 2
// EXPECT Written: 1.0 3.0 2.0 4.0
#include "results.hlsli"
typedef StructuredBuffer<float2x2> Matrices;
Matrices Columns : register(t1);
StructuredBuffer<row_major float2x2> Rows : register(t2);
RWStructuredBuffer<row_major float2x2> Written : register(u3);
StructuredBuffer<uint> In : register(t4);

float second(Matrices buffer) { return buffer[0][0][1]; }
[noinline] float second_apart(Matrices buffer) { return second(buffer); }
Matrices pick(bool wants_rows) {
  if (wants_rows) return Rows;
  return Columns;
}
void find(out Matrices found) { found = Rows; }
uint count_calls(Matrices buffer) { static uint calls = 0; return ++calls; }

#pragma pack_matrix(row_major)
template <typename T> struct View {
  StructuredBuffer<T> buffer;
  T first() { return buffer[0]; }
};

[numthreads(1, 1, 1)]
void main() {
  View<float2x2> view;
  view.buffer = Rows;
  put(view.first()[0][1]);
  put(float2(second(pick(In[0])), second(pick(!In[0]))));
  put(float2(second_apart(Rows), second_apart(In[0] ? Columns : Rows)));

  Matrices both[2] = {Columns, Rows};
  float sum = 0;
  for (uint i = 0; i <= In[0]; ++i) sum += second(both[i]);
  put(sum);

  Matrices found;
  StructuredBuffer<row_major float2x2> other = Columns;
  find(found);
  put(float2(second(found), second(other)));
  count_calls(Rows);
  put(count_calls(Columns));

  RWStructuredBuffer<column_major float2x2> target;
  target = Written;
  target[0] = Columns[0];
}
