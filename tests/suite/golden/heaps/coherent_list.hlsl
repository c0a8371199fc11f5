// Heap resources in a brace list take the coherence of the array that they fill.
// RUN:
// RUN: -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
// CHECK: OpDecorate {{%\w+}} Coherent
[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    globallycoherent RWByteAddressBuffer flags[] = { ResourceDescriptorHeap[1], ResourceDescriptorHeap[4] };
    flags[index].Store(0, 1);
}
