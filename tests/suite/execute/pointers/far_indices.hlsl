// An index may lead more than 4 GB into an unsized array.
// MEMORY Data: 0 1 2 3 4 5 6 7
// PUSH: @Data 0x40000003 0x80000004
// EXPECT Out: 1 2 6  3 4 5 7 3
// EXPECT Data: 0 1 2 13 4 5 6 7
struct Words { uint items[]; };
struct Matrices { row_major uint2x2 items[]; };
struct Push { uint64_t address; int far; uint farther; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

vk::BufferPointer<Words> words(uint64_t before) { return vk::BufferPointer<Words>(push.address - before); }

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<Matrices> matrices = vk::BufferPointer<Matrices>(push.address - (1ull << 32));
    Out[0] = words(1ull << 32)->items[0x40000001];
    Out[1] = words(1ull << 33)->items[0x80000002u];
    Out[2] = *&matrices->items[0x10000001]._m10;

    Out[3] = words(1ull << 32)->items[push.far];
    Out[4] = words(1ull << 33)->items[push.farther];
    Out[5] = words(1ull << 34)->items[2ull * push.farther - 3];
    Out[6] = matrices->items[push.far / 4 + 1]._m11;
    InterlockedAdd(words(1ull << 32)->items[push.far], 10, Out[7]);
}
