// A coherent array or member makes the heap's resource that it receives coherent.
// RUN: -E element
// RUN: -E member
// CHECK: OpDecorate %ResourceDescriptorHeap Coherent
struct Queues { uint count; globallycoherent RWByteAddressBuffer buffers[1]; };

[numthreads(1, 1, 1)]
void element() {
    globallycoherent RWByteAddressBuffer buffers[1];
    buffers[0] = ResourceDescriptorHeap[3];
    buffers[0].Store(0, 1);
}

[numthreads(1, 1, 1)]
void member() {
    Queues queues = { 1, ResourceDescriptorHeap[3] };
    queues.buffers[0].Store(0, queues.count);
}
