// Under the Vulkan memory model, a barrier makes a group's writes to any resource available and
// visible (0x6000). Accesses to groupshared memory do that themselves.
// RUN(OLD): -fspv-target-env=vulkan1.2
// RUN(NEW): -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
RWStructuredBuffer<uint> Data;

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Data[id] = id;
    DeviceMemoryBarrierWithGroupSync();
    Data[2 + id] = Data[1 - id];
    GroupMemoryBarrierWithGroupSync();
}
// OLD: OpControlBarrier %uint_2 %uint_1 %uint_2120
// NEW: OpControlBarrier %uint_2 %uint_5 %uint_26696
// CHECK: OpControlBarrier %uint_2 %uint_2 %uint_264
