// RUN: -Wdxc-compat
struct Node { vk::BufferPointer<Node> next; uint value; };
struct Push { vk::BufferPointer<Node> node; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<Node> p = push.node;
    p.Get().value = 0;
    p->value = 1;
    (*p).value = 2;
    p[1].value = 3;
    vk::BufferPointer<uint> q = &p.Get().value;
    q = nullptr;
    q = {};
    if (q.IsNull()) p++;
    if (p == push.node) return;
    vk::BufferPointer<const uint> fixed = q;
    uint2 address = (uint2)q;
    if (q) p.Get() = (Node)0;
}

void promise([[vk::restrict_pointer]] vk::BufferPointer<Node> from,
             [[vk::restrict_pointer]] inout vk::BufferPointer<Node> to) {
    [[vk::restrict_pointer]] vk::BufferPointer<Node> next = from.Get().next;
    to = next;
}

struct Handle {
    vk::BufferPointer<Node> operator->() { return push.node; }
    const uint8_t& first(vk::BufferPointer<void> data);
};
static const uint LAYOUT = offsetof(Node, value) + alignof(Node) + vk::stride_of<Node>;
