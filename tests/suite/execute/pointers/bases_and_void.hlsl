// The nearest base wins an overload and `void` is last. Null stays null.
// MEMORY Memory: 1 2 3 0  0*2
// PUSH: @Memory 0 0
// EXPECT Out: 1 2 1 0 1 1 1 1 3 1
// EXPECT Memory: 1 2 3 0  @Memory
#include "results.hlsli"
struct A { uint a; };
struct B : A { uint b; };
struct C : B { uint c; uint unused; vk::BufferPointer<void> user; };
struct Push { vk::BufferPointer<C> some, none; };
[[vk::push_constant]] Push push;

uint rank(vk::BufferPointer<void> pointer) { return 0; }
uint rank(vk::BufferPointer<A> pointer) { return 1; }
uint rank(vk::BufferPointer<B> pointer) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<const A> a = push.some;
    put(a->a);
    put(rank(push.some));
    put(rank((vk::BufferPointer<A>)push.some));
    put(rank(&push.some->c));
    vk::BufferPointer<A> null = push.none;
    put((uint)!null);
    put((uint)(a == push.some));
    vk::BufferPointer<void, 8> erased = push.some;
    put((uint)(erased == push.some));
    put((uint)(erased != nullptr));
    put(vk::reinterpret_pointer_cast<C>(erased)->c);
    put((push.none ? null : push.some)->a);
    push.some->user = erased;
}
