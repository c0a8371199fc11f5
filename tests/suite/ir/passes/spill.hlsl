// An array that is indexed at run time gets memory.
// RUN: -fprint-ir=copies
// RUN: -fprint-ir=spill
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    const uint primes[3] = {2, 3, 5};
    Out[0] = primes[id];
}
