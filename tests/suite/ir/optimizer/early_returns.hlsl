// Small pure arms become selects, other guards nest, and a return from a loop takes a flag.
RWStructuredBuffer<uint> Data;

uint small(uint x) {
    if (x > 9) return 9;
    return x + 1;
}

uint guarded(uint x) {
    if (x == 0) return 0;
    return Data[0] / x;
}

uint search(uint x) {
    for (uint i = 0; i < x; i++)
        if (Data[i] == x) return i;
    Data[1] = 0;
    return x;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { Data[2] = search(guarded(small(id))); }
