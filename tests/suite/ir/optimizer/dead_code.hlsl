// A cycle that feeds only itself goes, as do an array that is never read and the branch around it.
RWStructuredBuffer<uint> Data;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint unused = 0, scratch[4];
    for (uint i = 0; i < id; i++) {
        unused = unused * 3 + Data[i];
        if (unused > 5) scratch[i] = unused;
        Data[i] = i;
    }
}
