// The loop writes `same`, but only with the value that it has.
// RUN: -fprint-ir=precise
// RUN: -fprint-ir=phis
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint same = id;
    for (uint i = 0; i < id; ++i) {
        Out[i] = same;
        same = id;
    }
}
