struct Tail { uint count; uint items[]; };
struct Push { vk::BufferPointer<Tail> tail; };
[[vk::push_constant]] Push push;
ByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    push.tail->count = bytes.Load<Tail>(0).count;
    printf("%u", push.tail->items);
}

typedef uint Words[];
Words words() { for (;;) {} }
