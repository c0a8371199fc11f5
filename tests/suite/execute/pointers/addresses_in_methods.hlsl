// A method takes the address of its object or of a member: directly, through another method, in a base, and without inlining.
// MEMORY Memory: 0*2 7 0  1 2 3 4
// PUSH: @Memory
// EXPECT Out: 0 8 16 24 28 16 1
// EXPECT Memory: @Memory 7 2  50 2 60 4
#include "results.hlsli"
struct Link {
    vk::BufferPointer<Link> next;
    uint tag;
    uint used;
    vk::BufferPointer<Link> self() { return &this; }
    vk::BufferPointer<uint> tagAddress() { return &tag; }
    void close() { next = self(); }
};
struct Pool : Link {
    uint items[];
    vk::BufferPointer<uint> at(uint index) { return &items[index]; }
    vk::BufferPointer<uint> take() { used += 1; return at(2 * used - 2); }
    [noinline] vk::BufferPointer<uint> kept(uint index) { return &this.items[index]; }
    vk::BufferPointer<const uint> first() const { return &items[0]; }
};
struct Push { vk::BufferPointer<Pool> pool; };
[[vk::push_constant]] Push push;

template <typename P> void putOffset(P pointer) { put((uint)((uint64_t)pointer - (uint64_t)push.pool)); }

[numthreads(1, 1, 1)]
void main() {
    putOffset(push.pool->self());
    putOffset(push.pool->tagAddress());
    putOffset(push.pool->at(0));
    putOffset(push.pool->at(2));
    putOffset(push.pool->kept(3));
    vk::BufferPointer<const Pool> fixed = push.pool;
    putOffset(fixed->first());
    put(*fixed->first());
    push.pool->close();
    *push.pool->take() = 50;
    *push.pool->take() = 60;
}
