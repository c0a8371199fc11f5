// A derivative in a compute shader needs quads.
// RUN: -fprint-ir=implied-modes
RWStructuredBuffer<float> Out;

[numthreads(2, 2, 1)]
void main(uint id : SV_GroupIndex) { Out[id] = ddx((float)id); }
