// RUN: -Zi
// RUN: -fspv-debug=vulkan-with-source
// RUN: -fspv-debug=vulkan-with-source -fspv-target-env=vulkan1.0
// BUFFER In: 3
// EXPECT Out: 6 9 3
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;
struct Tally {
    uint total;
    uint2x2 cells;
    void add(uint value) { total += value; cells[value & 1].y = value; }
};
[noinline] uint square(uint x) { uint result = x * x; return result; }

[numthreads(1, 1, 1)]
void main() {
    Tally tally = (Tally)0;
    uint seen[4];
    for (uint i = 0; i <= In[0]; i++) {
        seen[i] = i;
        if (i > 0) tally.add(i);
    }
    Out[0] = tally.total;
    Out[1] = square(seen[In[0]]);
    Out[2] = tally.cells._22;
}
