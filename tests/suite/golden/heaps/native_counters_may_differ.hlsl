// RUN(ANY): -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -fvk-bind-counter-heap 2 3 -DSLOT=id
// RUN(FIXED): -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -fvk-bind-counter-heap 2 3 -DSLOT=1
// ANY: OpCapability StorageBufferArrayNonUniformIndexing
// ANY: OpDecorate [[COUNTER:%\w+]] NonUniform
// ANY: OpAtomicISub %int [[COUNTER]]
// FIXED-NOT: NonUniform
// FIXED: OpAtomicISub
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    RWStructuredBuffer<uint> list = ResourceDescriptorHeap[SLOT];
    list.DecrementCounter();
}
