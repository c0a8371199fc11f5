// A matrix that a loop carries is indexed at run time in the loop's step.
// BUFFER In: 2
// EXPECT Out: 1.0 5.0 8.0
StructuredBuffer<uint> In;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float3x3 m = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (uint row = 0; row < In[0]; ++row, m[row].x++) {}
  for (uint i = 0; i < 3; i++) Out[i] = m[i].x;
}
