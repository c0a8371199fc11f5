RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = id + 1; }
