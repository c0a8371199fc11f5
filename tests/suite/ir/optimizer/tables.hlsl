// A constant table is built once, however often it is indexed. After unrolling, an array needs no memory.
RWStructuredBuffer<uint> Data;

uint weight(uint index) {
    const uint weights[] = {1, 4, 6, 4, 1};
    return weights[index];
}

[numthreads(1, 1, 1)]
void main() {
    uint sums[2];
    [unroll] for (uint i = 0; i < 2; i++) sums[i] = weight(Data[i]);
    Data[0] = sums[0] + sums[1];
}
