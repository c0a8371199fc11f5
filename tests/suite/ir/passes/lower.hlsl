// Calls stay calls, and only a variable that is written again gets memory.
// RUN: -fprint-ir=lower
RWStructuredBuffer<uint> Out;

uint twice(uint x) { return x * 2; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint sum = twice(id);
    sum += 1;
    Out[0] = sum;
}
