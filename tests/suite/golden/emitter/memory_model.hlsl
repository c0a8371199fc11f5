// RUN(OLD): -fspv-target-env=vulkan1.2
// RUN(NEW): -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
globallycoherent RWStructuredBuffer<uint> flags;

[numthreads(1, 1, 1)]
void main() { flags[0] = flags[1]; }
// OLD: OpMemoryModel Logical GLSL450
// OLD: OpDecorate %flags Coherent
// NEW: OpMemoryModel Logical Vulkan
// NEW-NOT: Coherent
// NEW: OpLoad %uint {{%\w+}} MakePointerVisible|NonPrivatePointer %uint_5
// NEW: OpStore {{%\w+ %\w+}} MakePointerAvailable|NonPrivatePointer %uint_5
