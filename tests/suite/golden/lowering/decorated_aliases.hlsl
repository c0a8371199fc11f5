// An alias decorates its own array, but no other of that shape, nor a local's.
// RUN: -fspv-target-env=vulkan1.3
// CHECK: OpDecorate [[GRID:%\w+]] ArrayStride 12
// CHECK: OpDecorate %Tile Block
// CHECK: [[GRID]] = OpTypeArray {{%\w+}} %uint_2
// CHECK: %Tile = OpTypeStruct [[GRID]]
typedef [[vk::ext_decorate(6, 4)]] uint Row[3];
using Grid [[vk::ext_decorate(6, 12)]] = Row[2];
typedef [[vk::ext_decorate(2)]] struct { [[vk::ext_decorate(35, 0)]] Grid grid; } Tile;

[[vk::ext_extension("SPV_KHR_workgroup_memory_explicit_layout"), vk::ext_capability(4428)]]
groupshared Tile tile;
RWStructuredBuffer<uint> data;

void clear(inout uint row[3], uint at) { row[at] = 0; }

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Row row = {data[0], data[1], data[2]};
    clear(row, id);
    tile.grid[id] = row;
    clear(tile.grid[id], 2);
    GroupMemoryBarrierWithGroupSync();
    uint copy[3] = tile.grid[1 - id];
    data[id] = copy[id];
}
