// RUN: -Wgpu -fspv-target-env=vulkan1.3
// RUN: -Wdivergent-barrier -fspv-target-env=vulkan1.3 -O0 -fspv-debug=vulkan-with-source
groupshared uint cells[64];
RWStructuredBuffer<uint> data : register(u0);
cbuffer Settings : register(b1) { uint count; };

void sync() { GroupMemoryBarrierWithGroupSync(); }
[noinline] void sync_later() { GroupMemoryBarrierWithGroupSync(); } // <- W0771
uint early(uint i) {
    if (i > 3) return data[i];
    return 1;
}
bool all_true(bool vote) {
    if (WaveGetLaneCount() >= 64) return WaveActiveAllTrue(vote);
    cells[0] = 1;
    sync();
    if (!vote) cells[0] = 0;
    sync();
    return cells[0];
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint i : SV_GroupIndex, uint3 group : SV_GroupID) {
    if (group.x == 0 || count > 2 || data[group.y] > 1 || cells[3] > 0) sync();
    if (id.y > 0 && id.x / 64 == 1 && id.x >> 7 == 0 && i < 64 && id.x < 128) sync();
    uint2 mixed = uint2(count, i) * 3;
    if (mixed.x > 7) sync();
    if (i == 0) GroupMemoryBarrier();
    cells[i] = early(i);
    sync();
    for (uint step = count; step > 0; step /= 2) {
        if (i < step) cells[i] += cells[i + step];
        sync();
        if (i >= step) continue;
        data[i] = step;
    }
    for (uint tile = i; tile < 256; tile += 64) sync();
    if (all_true(data[i] > 0)) sync();

    if (mixed.y > 7) GroupMemoryBarrierWithGroupSync(); // <- W0771
    if (i < 32) sync_later();
    if (early(i) == 1) AllMemoryBarrierWithGroupSync(); // <- W0771
    if (WaveActiveAnyTrue(i == count)) GroupMemoryBarrierWithGroupSync(); // <- W0771
    for (uint k = i; k < count; k += 64) GroupMemoryBarrierWithGroupSync(); // <- W0771
    for (uint m = 0; m < count; m++) {
        GroupMemoryBarrierWithGroupSync(); // <- W0771
        if (data[m] == i) break;
    }
    uint tries = 0;
    do tries++; while (data[tries] != i);
    if (tries == 2) GroupMemoryBarrierWithGroupSync(); // <- W0771
    uint ticket;
    InterlockedAdd(data[0], 1, ticket);
    switch (ticket) {
    case 0: GroupMemoryBarrierWithGroupSync(); break; // <- W0771
    default: break;
    }
    uint table[4] = {0, 0, 0, 0};
    table[count] = i;
    if (table[data[1]]) GroupMemoryBarrierWithGroupSync(); // <- W0771
    sync();
    if (id.x >= count) return;
    DeviceMemoryBarrierWithGroupSync(); // <- W0771
}
