// Squares a matrix, in tiles of 16 by 16.
struct Arguments { uint2 address; uint side; };
[[vk::push_constant]] Arguments arguments;
StructuredBuffer<float> factor;
RWStructuredBuffer<float> product;
groupshared float left[16][16], right[16][16];

[numthreads(16, 16, 1)]
void main(uint group : SV_GroupID, uint2 lane : SV_GroupThreadID) {
    uint side = arguments.side, tiles = side / 16;
    uint2 cell = uint2(group % tiles, group / tiles) * 16 + lane;
    float sum = 0;
    for (uint start = 0; start < side; start += 16) {
        left[lane.y][lane.x] = factor[cell.y * side + start + lane.x];
        right[lane.y][lane.x] = factor[(start + lane.y) * side + cell.x];
        GroupMemoryBarrierWithGroupSync();
        for (uint i = 0; i < 16; i++) sum += left[lane.y][i] * right[i][lane.x];
        GroupMemoryBarrierWithGroupSync();
    }
    product[cell.y * side + cell.x] = sum;
}
