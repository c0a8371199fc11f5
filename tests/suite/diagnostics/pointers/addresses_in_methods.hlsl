struct Node {
    uint64_t value;
    vk::BufferPointer<Node> self() { return &this; }
    uint64_t indirect() { return self()->value; }
    uint64_t& get() { return value; }
};
struct Push { vk::BufferPointer<Node> node; vk::BufferPointer<Node, 4> loose; vk::BufferPointer<const Node> fixed; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<Node> Nodes;

[numthreads(1, 1, 1)]
void main() {
    Node copy = *push.node;
    copy.self();
    copy.indirect();
    Nodes[0].get() = 1;
    push.loose->self();
    push.fixed->get() = 2;
}
