// 8-bit integers wrap, keep their sign and touch only their own byte, in each kind of memory.
// BUFFER Out: 0*12
// BUFFER Records: 0x04030201 0x08070605
// BUFFER Bytes: 0x11223344 0x55667788
// MEMORY Memory: 0x80ff7f01 0x000000f0
// PUSH: @Memory 0xfe02 0
// EXPECT Out: -128 255 44 -1 2 254 0x33 0x88 -2 7 200 3
// EXPECT Records: 0x04030201 0x0e0c0a05
// EXPECT Bytes: 0x11aa3344 0x02017788
// EXPECT Memory: 0x80ff8001 0x000009f1
#include "results.hlsli"
enum class Small : uint8_t { Low = 1, High = 200 };
struct Flags { uint8_t low : 4; uint8_t high : 4; };
struct Packet { uint8_t first; int8_t second; uint8_t third; int8_t fourth; Flags flags; uint8_t last; };
struct Record { uint8_t tag; uint8_t3 color; };
struct Push { vk::BufferPointer<Packet> packet; uint8_t2 pair; };
[[vk::push_constant]] Push push;
[[vk::binding(1)]] RWStructuredBuffer<Record> Records;
[[vk::binding(2)]] RWByteAddressBuffer Bytes;

[numthreads(1, 1, 1)]
void main() {
    put((int)++push.packet->second);
    put((uint)push.packet->third);
    uint8_t sum = push.packet->third + (uint8_t)45;
    put((uint)sum);
    put((int)(push.packet->fourth >> 7));
    put((uint2)push.pair);
    put((uint)Bytes.Load<uint8_t>(1));
    put((uint)Bytes.Load<uint8_t2>(3).y);
    put((int)min((int8_t)push.pair.y, (int8_t)5));
    put((uint)countbits(push.pair.y));
    Small small = push.pair.x == 2 ? Small::High : Small::Low;
    put((uint)small);
    put((uint)sizeof(uint8_t3));

    Records[1].color = Records[1].color + uint8_t3(4, 5, 6);
    Bytes.Store<uint8_t>(2, 0xaa);
    Bytes.Store<uint8_t2>(6, uint8_t2(1, 2));
    push.packet->flags.low = 1;
    *(&push.packet->first + 5) = 9;
}
