// A run-time index into an unsized array is no step of an access chain, whose offset may have 32 bits.
// RUN: -fspv-target-env=vulkan1.3
// CHECK-NOT: OpCapability Int64
// CHECK: OpUMulExtended {{%\w+}} {{%\w+}} %uint_16
// CHECK: [[ELEMENT:%\w+]] = OpBitcast %_ptr_PhysicalStorageBuffer_Item
// CHECK-NEXT: [[MEMBER:%\w+]] = OpAccessChain {{%\w+}} [[ELEMENT]] %uint_1
// CHECK-NEXT: OpStore [[MEMBER]] {{%\w+}} Aligned 4
struct Item { float3 position; uint flags; };
struct Pool { Item items[]; };
struct Push { vk::BufferPointer<Pool> pool; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { push.pool->items[id].flags = 1; }
