// RUN: -fspv-target-env=vulkan1.1
RWStructuredBuffer<uint> Data;

[numthreads(4, 2, 1)]
void main(uint index : SV_GroupIndex) { Data[index] = QuadAny(Data[index] > 0); }
// CHECK: OpExecutionMode %main DerivativeGroupQuads
