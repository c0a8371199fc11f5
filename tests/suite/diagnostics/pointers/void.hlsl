struct Base { uint a; };
struct Derived : Base { uint bits : 3; uint items[2]; };
struct Push { vk::BufferPointer<void> any; vk::BufferPointer<Base> base; uint index; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    *push.any;
    push.any + 1;
    push.any[0];
    vk::BufferPointer<uint> word = push.any;
    vk::BufferPointer<Derived> derived = push.base;
    vk::BufferPointer<void, 8> promised = push.base;
    offsetof(Derived, bits);
    offsetof(Derived, items[push.index]);
    offsetof(Derived, missing);
    alignof(Texture2D);
}
