// A descriptor's index that differs within the wave needs `NonUniformResourceIndex`.
// RUN: -fsanitize=nonuniform
// RUN: -fsanitize=all
// FORMS: emulated native
// BUFFER Pair: 10 | 20
// EXPECT Out: 10 20  10 10  0 0  10 20  0 0  10 20
[[vk::binding(0)]] StructuredBuffer<uint> Pair[2];
[[vk::binding(2)]] RWStructuredBuffer<uint> Out;

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint group : SV_GroupID) {
    Out[id] = Pair[NonUniformResourceIndex(id)][0];
    Out[2 + id] = Pair[group][0];
    Out[4 + id] = Pair[id][0];  // <- E0907

    StructuredBuffer<uint> marked = ResourceDescriptorHeap[NonUniformResourceIndex(id)];
    StructuredBuffer<uint> bare = ResourceDescriptorHeap[1 - id];
    Out[6 + id] = marked[0];
    Out[8 + id] = bare[0];  // <- E0907

    // The compiler makes this index, and marks it.
    StructuredBuffer<uint> chosen = Pair[0];
    if (id == 1) chosen = Pair[1];
    Out[10 + id] = chosen[0];
}
