// A decoration's operand must be declared before its target, though the code reaches the buffer first.
// RUN: -fspv-reflect
RWStructuredBuffer<uint> queue;

[numthreads(1, 1, 1)]
void main() {
    queue[0] = 1;
    queue[queue.IncrementCounter()] = 2;
}
// CHECK: OpDecorateId %queue CounterBuffer %counter_var_queue
// CHECK: %counter_var_queue = OpVariable
// CHECK: %queue = OpVariable
