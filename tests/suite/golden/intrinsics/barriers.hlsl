// Scopes: 1 is the device and 2 the group. Semantics: 8 orders, and 64, 256 and 2048 are buffers,
// groupshared memory and images.
RWTexture2D<uint> image;

[numthreads(8, 1, 1)]
void main() {
    GroupMemoryBarrierWithGroupSync();
    // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_264
    DeviceMemoryBarrier();
    // CHECK-NEXT: OpMemoryBarrier %uint_1 %uint_2120
    AllMemoryBarrierWithGroupSync();
    // CHECK-NEXT: OpControlBarrier %uint_2 %uint_1 %uint_2376
    Barrier(image, GROUP_SCOPE);
    // CHECK-NEXT: OpMemoryBarrier %uint_2 %uint_2120
    Barrier(0, GROUP_SYNC);
    // CHECK-NEXT: OpControlBarrier %uint_2 %uint_2 %uint_0
    Barrier(ALL_MEMORY, 0);
    // CHECK-NEXT: OpReturn
}
