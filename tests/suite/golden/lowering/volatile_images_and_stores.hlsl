// RUN(PLAIN): -fspv-target-env=vulkan1.3
// RUN(MODEL): -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model
// PLAIN: OpDecorate %image Volatile
// PLAIN: OpImageRead
// MODEL: OpImageRead {{.*}}VolatileTexel
// CHECK: OpStore {{%\w+}} %uint_1 Volatile
// MODEL: OpAtomicIAdd %uint {{%\w+}} {{%\w+}} %uint_32768
// CHECK-NOT: Volatile
// CHECK: OpReturn
volatile RWTexture2D<float4> image;
volatile RWByteAddressBuffer bytes;
RWStructuredBuffer<uint> plain;

[numthreads(1, 1, 1)]
void main() {
    image[uint2(0, 0)].x;
    bytes.Store(0, 1);
    bytes.InterlockedAdd(4, 1);
    volatile uint local = plain[0];
    plain[1] = local;
}
