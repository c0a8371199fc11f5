// A return from a loop cannot leave the inlined function in one jump.
// RUN: -fprint-ir=spill
// RUN: -fprint-ir=exits
RWStructuredBuffer<uint> Out;

uint find(uint wanted) {
    for (uint i = 0; i < 8; ++i)
        if (Out[i] == wanted) return i;
    return 8;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Out[0] = find(id);
}
