// One invocation walks a list to its null end, which without the guards crashes lavapipe.
// RUN: -fsanitize=null
// RUN: -fsanitize=address
// BUFFER Head: @Nodes
// MEMORY Nodes: @Nodes+16 5 0  0 0 7 0
// EXPECT Out: 12
struct Node { vk::BufferPointer<Node> next; uint value; };
StructuredBuffer<uint64_t> Head;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    uint sum = 0;
    for (vk::BufferPointer<Node> node = vk::BufferPointer<Node>(Head[0]); node; node = node->next) {
        sum += node->value;
    }
    Out[0] = sum;
}
