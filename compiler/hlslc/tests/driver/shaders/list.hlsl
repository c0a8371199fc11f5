struct Node {
    vk::BufferPointer<Node> next;
    float3 position;
    uint kind : 4;
    uint age : 28;
};

struct Arguments {
    [[vk::offset(16)]] vk::BufferPointer<Node, 16> head;
};

[[vk::push_constant]] Arguments arguments;
[[vk::constant_id(3)]] const float scale = 1.5;
[[vk::binding(2, 1)]] AppendStructuredBuffer<float> heights;

[numthreads(8, 4, 1)]
void main(uint id : SV_GroupIndex) {
    heights.Append(arguments.head.Get().next.Get().position.y * scale + id);
}
