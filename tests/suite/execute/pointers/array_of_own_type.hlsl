// A struct may point to an array of itself, as the node of an octree does.
// MEMORY Nodes: @Nodes+16 1 0  @Nodes+48 2 0  0 0 3 0  0 0 4 0  0 0 5 0
// PUSH: @Nodes
// EXPECT Out: 3 5 4 3
struct Node { vk::BufferPointer<Node[2]> children; uint value; };
struct Push { vk::BufferPointer<Node> root; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    Node children[2] = *push.root->children;
    Out[0] = children[1].value;
    Out[1] = (*children[0].children)[1].value;
    Out[2] = push.root->children[1][0].value;
    Out[3] = (&(*push.root->children)[0])[1].value;
}
