// A choice between buffers becomes a switch around each use.
// RUN: -fprint-ir=unroll
// RUN: -fprint-ir=resources
RWStructuredBuffer<uint> A, B;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    RWStructuredBuffer<uint> chosen = A;
    if (id > 3) chosen = B;
    chosen[0] = 1;
}
