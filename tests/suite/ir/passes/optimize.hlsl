// A `[noinline]` function gets an instance for each resource that it is given.
// RUN: -fprint-ir=optimize
RWStructuredBuffer<uint> A, B;

[noinline] void put(RWStructuredBuffer<uint> buffer, uint value) { buffer[0] = value; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    put(A, id);
    put(B, id);
}
