// A run-time index into a large copy reads the original only while that cannot have changed.
// EXPECT Out: 10 10 11 12 13 13 13 15 15 15 16 17 18 1 2
// BUFFER In {Slot: 1}: 3 2
// BUFFER Data {Slot: 2}: 0 0 0 10 0*96
#include "results.hlsli"
struct Row { uint cells[100]; };
[[vk::binding(1)]] StructuredBuffer<uint> In;
[[vk::binding(2)]] RWStructuredBuffer<Row> Data;
groupshared Row Shared;

Row row() { return Data[0]; }
void bump(uint i) { Data[0].cells[i]++; }
[noinline] void bump_apart(uint i) { Data[0].cells[i]++; }

uint sum_while_bumping(Row copy, inout uint cell, uint i, uint turns) {
    uint sum = 0;
    for (uint turn = 0; turn < turns; turn++) {
        sum += copy.cells[i];
        cell++;
    }
    return sum;
}

[numthreads(1, 1, 1)]
void main() {
    uint i = In[0], turns = In[1];
    put(row().cells[i]);

    Row copy = row();
    bump(i);
    put(copy.cells[i]);

    copy = row();
    if (turns == 2) bump_apart(i);
    put(copy.cells[i]);

    copy = row();
    InterlockedAdd(Data[0].cells[i], 1);
    put(copy.cells[i]);

    // The write of one turn comes before the read of the next.
    copy = row();
    uint first = copy.cells[i], least = 99, most = 0;
    for (uint turn = 0; turn < turns; turn++) {
        least = min(least, copy.cells[i + turn / 2]);
        most = max(most, copy.cells[i + turn / 2]);
        bump(i);
    }
    put(uint3(first, least, most));

    Shared = row();
    copy = Shared;
    uint sum = sum_while_bumping(copy, Shared.cells[3], i, turns);
    put(uint2(sum / 2, sum - sum / 2));

    for (uint again = 0; again <= turns + 1; again++) {
        uint value = row().cells[i];
        bump(i);
        put(value);
    }

    Shared.cells[i] = 1;
    copy = Shared;
    Shared.cells[i] = 2;
    put(uint2(copy.cells[i], Shared.cells[i]));
}
