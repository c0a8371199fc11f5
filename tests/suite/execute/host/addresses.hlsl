// Addresses in push constants, in memory and in expected values.
// MEMORY Nodes: @Nodes+16 7 0  0 0 8 0
// PUSH: @Nodes
// EXPECT Nodes: @Nodes+16 7 0  @Nodes 15 0
struct Node;
typedef vk::BufferPointer<Node> NodePointer;
struct Node { NodePointer next; uint value; };
struct Push { NodePointer first; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    NodePointer second = push.first.Get().next;
    second.Get().next = push.first;
    second.Get().value += push.first.Get().value;
}
