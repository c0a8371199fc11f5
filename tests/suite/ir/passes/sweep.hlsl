// A loop that only feeds itself goes.
// RUN: -fprint-ir=precise
// RUN: -fprint-ir=sweep
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint unused = 0;
    for (uint i = 0; i < id; ++i) unused += i;
    Out[0] = id;
}
