#include "list.hlsli"

RWStructuredBuffer<uint> total : register(u2);

[numthreads(1, 1, 1)]
void main() {
    for (vk::BufferPointer<Node> node = arguments.head; node; node = node->next) {
        /* 🙂🙂🙂 é */ uint amount = node->weight;
#ifdef SQUARES
        total[0] += amount * node->weight;
#else
        total[0] += scaled(amount, 3);
#endif
    }
}
