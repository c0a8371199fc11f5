// `reordercoherent` is coherent, and the scope is that of shader calls in the stages that have it.
// RUN(RAYS): -T lib_6_9 -fspv-target-env=vulkan1.2 -DRAYS
// RUN(COMPUTE): -T cs_6_9
reordercoherent RWStructuredBuffer<uint> Direct;
typedef reordercoherent RWStructuredBuffer<uint> Alias;
Alias Aliased;
// CHECK-DAG: OpDecorate %Direct Coherent
// CHECK-DAG: OpDecorate %Aliased Coherent

#ifdef RAYS
[shader("raygeneration")]
#else
[numthreads(1, 1, 1)]
#endif
void main() {
    Direct[0] = 1;
    Barrier(UAV_MEMORY, REORDER_SCOPE);
    // RAYS: OpMemoryBarrier %uint_6 %uint_2120
    // COMPUTE: OpMemoryBarrier %uint_1 %uint_2120
    Barrier(Direct, REORDER_SCOPE | DEVICE_SCOPE);
    // CHECK: OpMemoryBarrier %uint_1 %uint_2120
    Aliased[0] = Direct[1];
}
