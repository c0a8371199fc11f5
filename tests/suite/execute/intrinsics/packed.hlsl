// Bytes in words.
// RUN: -enable-16bit-types
// BUFFER Out: 0*31
// BUFFER Words: 0xff807f01 0xa100b2c3 0xd7b0c372 0x4f57c2a3
// BUFFER Ints: -200 -1 5 300
#include "results.hlsli"
StructuredBuffer<uint> Words : register(t1);
StructuredBuffer<int4> Ints : register(t2);

[numthreads(1, 1, 1)]
void main() {
    uint word = Words[0];
    int4 i = Ints[0];

    put(unpack_u8u32((uint8_t4_packed)word));
    // EXPECT Out: 1 127 128 255
    put(unpack_s8s32((int8_t4_packed)word));
    // EXPECT Out: 1 127 -128 -1
    put((int4)unpack_u8u16((uint8_t4_packed)word));
    // EXPECT Out: 1 127 128 255
    put((int4)unpack_s8s16((int8_t4_packed)word));
    // EXPECT Out: 1 127 -128 -1
    put((uint)pack_u8(i));
    // EXPECT Out: 0x2c05ff38
    put((uint)pack_s8((int16_t4)i));
    // EXPECT Out: 0x2c05ff38
    put((uint)pack_clamp_u8(i));
    // EXPECT Out: 0xff050000
    put((uint)pack_clamp_s8((int16_t4)i));
    // EXPECT Out: 0x7f05ff80
    put(dot4add_u8packed(word, word, 2));
    // EXPECT Out: 97541
    put(dot4add_i8packed(word, 0x01010101, -2));
    // EXPECT Out: -3
    put(dot2add((half2)i.yz, half2(2, 3), 0.5));
    // EXPECT Out: 13.5
    put(D3DCOLORtoUBYTE4(float4(0, 0.5, 1, 0.2) * -i.y));
    // EXPECT Out: 255 127 0 51
    put(msad4(Words[1], uint2(Words[2], Words[3]), uint4(1, 2, 3, 4)));
    // EXPECT Out: 153 6 92 113
}
