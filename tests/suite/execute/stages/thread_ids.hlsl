// System values take the declared width and sign, and a specialization constant may size the group.
// RUN: -enable-16bit-types
// RUN: -enable-16bit-types -fspv-target-env=vulkan1.1
// GROUPS: 2
// EXPECT Out: 0 11 102 113
[[vk::constant_id(0)]] const int WIDTH = 2;
RWStructuredBuffer<uint> Out;

struct Ids { int2 thread : SV_DispatchThreadID; uint16_t group : SV_GroupID; };

[numthreads(WIDTH, 1, 1)]
void main(Ids ids, float local : SV_GroupIndex, uint3 again : SV_DispatchThreadID) {
    Out[ids.thread.x] = ids.group * 100 + local * 10 + again.x;
}
