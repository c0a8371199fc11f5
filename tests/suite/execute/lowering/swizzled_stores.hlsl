// Two invocations write different components of the same vectors.
// BUFFER Vectors: 0*12
// EXPECT Vectors: 2 3 1 4  2 3 1 4  5 7 6 8
RWStructuredBuffer<int4> Vectors;
groupshared int4 tile;
void fill(out int2 pair, int first) { pair = int2(first, first + 1); }

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id == 0) {
        Vectors[0].zx = int2(1, 2);
        fill(tile.zx, 1);
    } else {
        Vectors[0].wzy.zx = int2(3, 4);
        fill(tile.yw, 3);
    }
    Vectors[2].xzyw[id] = 5 + id;
    Vectors[2].yw[id] = 7 + id;
    GroupMemoryBarrierWithGroupSync();
    if (id == 0) Vectors[1] = tile;
}
