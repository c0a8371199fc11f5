// RUN(VULKAN): -T lib_6_6 -default-linkage external
// RUN(LINKED): -T lib_6_6 -default-linkage external -fspv-target-env=universal1.5
// VULKAN-NOT: Linkage
// VULKAN: OpEntryPoint
// LINKED: LinkageAttributes "twice" Export
RWStructuredBuffer<uint> data;
uint twice(uint x) { return 2 * x; }
[shader("compute")] [numthreads(1, 1, 1)] void main() { data[0] = twice(data[1]); }
