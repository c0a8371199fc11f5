// Stated bindings reserve first, then the rest fill the gaps, then counters in use, then the heaps.
// RUN: -fvk-t-shift 2 0
RWStructuredBuffer<uint> counted;
RWStructuredBuffer<uint> uncounted;
Buffer<uint> shifted : register(t0);
[[vk::binding(0)]] Buffer<uint> stated;
AppendStructuredBuffer<uint> queue : register(space1);
uint loose;

[numthreads(1, 1, 1)]
void main() {
    Buffer<uint> from_heap = ResourceDescriptorHeap[loose];
    uncounted[counted.IncrementCounter()] = shifted[0] + stated[0] + from_heap[0];
    queue.Append(counted[0]);
}
// CHECK-DAG: OpDecorate %stated Binding 0
// CHECK-DAG: OpDecorate %counted Binding 1
// CHECK-DAG: OpDecorate %shifted Binding 2
// CHECK-DAG: OpDecorate %uncounted Binding 3
// CHECK-DAG: OpDecorate %_Globals Binding 4
// CHECK-DAG: OpDecorate %counter_var_counted Binding 5
// CHECK-DAG: OpDecorate %ResourceDescriptorHeap Binding 6
// CHECK-DAG: OpDecorate %queue DescriptorSet 1
// CHECK-DAG: OpDecorate %counter_var_queue DescriptorSet 1
// CHECK-DAG: OpDecorate %counter_var_queue Binding 1
