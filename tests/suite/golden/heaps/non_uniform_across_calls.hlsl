// RUN: -fspv-target-env=vulkan1.3 -D RESULT
// RUN: -fspv-target-env=vulkan1.3 -D ARGUMENT
// RUN: -fspv-target-env=vulkan1.3 -D OUTPUT
// RUN: -fspv-target-env=vulkan1.3 -D STATIC
RWBuffer<uint> buffers[];
static uint chosen;

[noinline] uint mark(uint index) { return NonUniformResourceIndex(index); }
[noinline] void mark_into(uint index, out uint marked) { marked = NonUniformResourceIndex(index); }
[noinline] void clear(uint index) { buffers[index][0] = 0; }
[noinline] void clear_chosen() { buffers[chosen][0] = 0; }

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex) {
#if RESULT
    buffers[mark(id)][0] = 0;
#elif ARGUMENT
    clear(NonUniformResourceIndex(id));
#elif OUTPUT
    uint marked;
    mark_into(id, marked);
    buffers[marked][0] = 0;
#else
    chosen = NonUniformResourceIndex(id);
    clear_chosen();
#endif
}
// CHECK: OpCapability StorageTexelBufferArrayNonUniformIndexing
// CHECK: OpDecorate {{%\w+}} NonUniform
