struct Base { uint id; };
struct Other { uint id; };
struct Root { vk::BufferPointer<Base> base; vk::BufferPointer<const Base> fixed; };
[[vk::push_constant]] Root root;

[numthreads(1, 1, 1)]
void main() {
    vk::static_pointer_cast<Other>(root.base);
    vk::reinterpret_pointer_cast<Other>(root.fixed);
    vk::reinterpret_pointer_cast<Other>(7);
}
