struct Base { uint inherited; };
struct Sized { uint count; [[vk::counted_by(count)]] uint items[4]; };
struct Unknown { [[vk::counted_by(count)]] uint items[]; };
struct Floating { float count; [[vk::counted_by(count)]] uint items[]; };
struct Bits { uint count : 8; [[vk::counted_by(count)]] uint items[]; };
struct Derived : Base { [[vk::counted_by(inherited)]] uint items[]; };
struct Computed { uint count; [[vk::counted_by(count + 1)]] uint items[]; };

[numthreads(1, 1, 1)]
void main() {
    Base base = {1};
    assert(base);
    assert(missing == 1);
    assert(true, "%u and %u", 1.5);
}
