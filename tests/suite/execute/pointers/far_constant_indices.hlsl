// A constant index may lead more than 4 GB into an unsized array.
// MEMORY Data: 0 1 2 3 4 5 6 7
// PUSH: @Data
// EXPECT Out: 1 2 6
struct Words { uint items[]; };
struct Matrices { row_major uint2x2 items[]; };
struct Push { uint64_t address; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = vk::BufferPointer<Words>(push.address - (1ull << 32))->items[0x40000001];
    Out[1] = vk::BufferPointer<Words>(push.address - (1ull << 33))->items[0x80000002u];
    Out[2] = *&vk::BufferPointer<Matrices>(push.address - (1ull << 32))->items[0x10000001]._m10;
}
