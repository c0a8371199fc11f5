// An arithmetic intrinsic that gets only `bool`s computes in floats, as in DXC.
// BUFFER Out: 0*4
// BUFFER In: 1
// EXPECT Out: 0.5 0.5 0.0 1
#include "results.hlsli"
StructuredBuffer<uint> In : register(t1);

[numthreads(1, 1, 1)]
void main() {
  bool4 passed = uint4(0, 0, 1, 1) < In[0];
  put(float3(dot(passed, true) / 4, max(passed.x, passed.w) / 2, dot(passed, 1) / 4));
  put(countbits(passed.x));
}
