// Run-time indices into a table, a copy of a buffer, a written array, a vector and a matrix.
// BUFFER In: 0 1
// BUFFER Source: 1 2 3 4
// EXPECT Source: 0 0 3 4
// EXPECT Out: 20 1 9 6 9 7 3  40 2 5 9 2 1 8
StructuredBuffer<uint> In;
struct Block { uint words[4]; };
RWStructuredBuffer<Block> Source;
RWStructuredBuffer<uint> Out;

static const uint table[2][2] = {10, 20, 30, 40};
struct Mixed { uint plain; uint words[2]; };

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint i = In[id], at = id * 7;
    Out[at] = table[i][1];

    Block copy = Source[0];
    DeviceMemoryBarrierWithGroupSync();
    Source[0].words[i] = 0;
    Out[at + 1] = copy.words[i];

    Mixed mixed = {4, 5, 6};
    mixed.words[i] = mixed.plain + 5;
    Mixed other = mixed;
    mixed.words[0] = 77;
    Out[at + 2] = other.words[0];
    Out[at + 3] = other.words[1];

    uint2 lanes = uint2(2, 3);
    lanes[i] = 9;
    Out[at + 4] = lanes.x;

    float2x2 rows = float2x2(1, 2, 3, 4);
    rows[i] = float2(7, 8);
    Out[at + 5] = rows[0].x;
    Out[at + 6] = rows[1][i];
}
