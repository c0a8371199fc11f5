// An array in memory is not copied for a callee that only reads it.
RWStructuredBuffer<uint> Data;

uint at(uint words[64], uint index) { return words[index]; }

[numthreads(1, 1, 1)]
void main() {
    uint words[64];
    words[Data[0]] = 1;
    Data[0] = at(words, Data[1]);
}
