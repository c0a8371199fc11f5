// RUN: -fsanitize=bounds -fprint-ir=sanitize
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { Out[id] = 1; }
