// An early return becomes a branch, and the branch a select.
// RUN: -fprint-ir=precise
// RUN: -fprint-ir=control
RWStructuredBuffer<uint> Out;

uint limit(uint x) {
    if (x > 9) return 9;
    return x + 1;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Out[0] = limit(id);
}
