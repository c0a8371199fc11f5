// Large copies of buffers, which loops make. Each cell of `Data` is first given its index in words.
// RUN: -fspv-target-env=vulkan1.0
// EXPECT Out: 2060 1037 0 7 1
// BUFFER In {Slot: 1}: 1 1029
// BUFFER Data {Slot: 2}: 0*2060
// BUFFER Bytes {Slot: 3}: 0*1029 7 1
#include "results.hlsli"
struct Grid { uint cells[2][1030]; };
struct Row { uint cells[1030]; bool tail; };
[[vk::binding(1)]] StructuredBuffer<uint> In;
[[vk::binding(2)]] RWStructuredBuffer<Grid> Data;
[[vk::binding(3)]] RWByteAddressBuffer Bytes;

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0], last = In[1];
    for (uint i = 0; i < 2060 * one; i++) Data[0].cells[i / 1030][i % 1030] = i;

    Grid before = Data[0];
    Data[0].cells[1][last] = 0;
    put(uint3(before.cells[one][last] + 1, before.cells[1][7], Data[0].cells[one][last]));

    Row loaded = Bytes.Load<Row>(0);
    Bytes.Store(4 * last, 0);
    put(uint2(loaded.cells[last], loaded.tail));
}
