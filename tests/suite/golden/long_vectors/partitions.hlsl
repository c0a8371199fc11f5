// `WaveMatch` asks for the lanes that agree in every piece.
// RUN(PIECES): -T cs_6_9 -fspv-target-env=vulkan1.3
// RUN(NATIVE): -T cs_6_9 -fspv-target-env=vulkan1.3 -fspv-extension=SPV_EXT_long_vector -fspv-extension=SPV_NV_shader_subgroup_partitioned
RWStructuredBuffer<vector<uint, 5> > Rows;

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Rows[id] = WaveMultiPrefixSum(Rows[id], WaveMatch(Rows[id])); }

// PIECES: [[FIRST:%\w+]] = OpGroupNonUniformPartition
// PIECES: [[LAST:%\w+]] = OpGroupNonUniformPartition
// PIECES: [[MASK:%\w+]] = OpBitwiseAnd %v4uint [[FIRST]] [[LAST]]
// PIECES: OpGroupNonUniformIAdd %v4uint {{.*}} [[MASK]]
// PIECES: OpGroupNonUniformIAdd %uint {{.*}} [[MASK]]
// NATIVE: [[MASK:%\w+]] = OpGroupNonUniformPartition
// NATIVE-NEXT: OpGroupNonUniformIAdd %v5uint {{.*}} [[MASK]]
