struct Tail { uint count; uint items[]; };
struct Nested { Tail tail; uint after; };
struct Push {
    vk::BufferPointer<const uint> fixed;
    vk::BufferPointer<float> real;
    vk::BufferPointer<Tail> tail;
    vk::BufferPointer<struct Unknown> unknown;
};
[[vk::push_constant]] Push push;
typedef vk::BufferPointer<Texture2D> ToResource;

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<uint> uninitialized;
    *push.fixed = 1;
    vk::BufferPointer<uint> writable = push.fixed;
    push.fixed == push.real;
    push.fixed - push.real;
    push.real + 1.5;
    Tail copy = *push.tail;
    push.tail + 1;
    push.unknown + 1;
}
