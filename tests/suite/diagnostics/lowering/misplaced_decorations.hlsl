// RUN: -DCASE=0
// RUN: -DCASE=1
// RUN: -DCASE=2
// RUN: -DCASE=3
RWStructuredBuffer<uint> data;
#if CASE == 0
typedef [[vk::ext_decorate(0)]] float Loose;
struct Bits { [[vk::ext_decorate(0)]] uint low : 3; };
enum [[vk::ext_decorate(0)]] Kind { only };
typedef [[vk::ext_decorate(0)]] Texture2D Pair[2];
void use() { [[vk::ext_decorate(0)]] data[0] = 1; }
#elif CASE == 1
[[vk::ext_decorate(0)]] static const uint constant = 1;
[[vk::ext_decorate(0), vk::ext_instruction(0)]] void nothing();
[[vk::ext_instruction(200)]] uint invert([[vk::ext_decorate(0)]] uint bits);
void use() {
    [[vk::ext_decorate(5300)]] RWStructuredBuffer<uint> copy = data;
    nothing();
    copy[0] = invert(copy[1]);
}
#elif CASE == 2
[[vk::ext_decorate(0)]] RWStructuredBuffer<uint> pick() { return data; }
void use() { pick()[0] = 1; }
#else
typedef [[vk::ext_decorate(6, 8)]] uint Spread[2];
struct Record { Spread words; };
RWStructuredBuffer<Record> records;
void use() { records[0].words[1] = 1; }
#endif

[numthreads(1, 1, 1)]
void main() { use(); }
