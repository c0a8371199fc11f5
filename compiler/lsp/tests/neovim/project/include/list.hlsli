struct Node {
    vk::BufferPointer<Node> next;
    /* 🏋 */ uint weight;
};

struct Arguments { vk::BufferPointer<Node> head; };
[[vk::push_constant]] Arguments arguments;

uint scaled(uint value, uint factor) { return value * factor; }
