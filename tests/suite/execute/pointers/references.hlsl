// A call with a reference result is a place, which is found once however it is used.
// MEMORY Memory: 1 2  3 4  5 6  7 8
// PUSH: @Memory
// EXPECT Out: 1 3 2 13 6 4 1 6 8 21
// EXPECT Memory: 10 12  14 21  15 30  9 40
#include "results.hlsli"
struct Base { uint a; };
struct Pair : Base { uint b; };
struct Push { vk::BufferPointer<Pair> pairs; };
[[vk::push_constant]] Push push;
static uint calls;

Pair& at(uint index) { calls++; return push.pairs[index]; }
Base& base(uint index) { return at(index); }
const uint& second(uint index) { return push.pairs[index].b; }
uint& either(bool first) { return first ? push.pairs[3].a : push.pairs[3].b; }
[noinline] uint& kept(vk::BufferPointer<Pair> pair) { return pair->b; }
template <typename T> T& follow(vk::BufferPointer<T> pointer) { return *pointer; }
void addTen(inout uint value) { value += 10; }

template <typename T>
struct Handle {
    vk::BufferPointer<T> target;
    T& operator*() { return *target; }
    vk::BufferPointer<T> operator->() { return target; }
    T& operator[](uint index) { return target[index]; }
};
struct Outer {
    Handle<Pair> inner;
    Handle<Pair> operator->() { return inner; }
};

[numthreads(1, 1, 1)]
void main() {
    at(0).a *= 10;
    put(calls);
    put(at(1).a++);
    put(calls);
    addTen(at(0).b);
    put(at(0).b + 1);
    put(second(2));
    uint before;
    InterlockedAdd(at(1).a, 10, before);
    put(before);
    put((uint)(&at(1) - push.pairs));

    Pair copy = at(2);
    base(2).a += 10;
    kept(push.pairs + 2) = 30;
    put(copy.b);
    either(true) = 9;
    put(either(false));
    follow(&push.pairs[3].b) = 40;

    Handle<Pair> handle = {push.pairs};
    handle[1].b = 20;
    Outer outer = {{push.pairs + 1}};
    outer->b++;
    put((*outer.inner).b);
}
