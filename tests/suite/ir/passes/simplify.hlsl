// Unrolling makes the indices constant, and a second specialization then promotes the array.
// RUN: -fprint-ir=precise
// RUN: -fprint-ir=simplify
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint pair[2];
    [unroll] for (uint i = 0; i < 2; ++i) pair[i] = id + i;
    Out[0] = pair[0] * pair[1];
}
