// Vulkan 1.0 has no wave operations, so the wave votes through an extension.
// RUN: -fsanitize=nonuniform -fspv-target-env=vulkan1.0
// REQUIRES: VK_EXT_shader_subgroup_vote
// BUFFER Pair: 10 | 20
// EXPECT Out: 10 10  0 0
[[vk::binding(0)]] StructuredBuffer<uint> Pair[2];
[[vk::binding(2)]] RWStructuredBuffer<uint> Out;

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint group : SV_GroupID) {
    Out[id] = Pair[group][0];
    Out[2 + id] = Pair[id][0];  // <- E0907
}
