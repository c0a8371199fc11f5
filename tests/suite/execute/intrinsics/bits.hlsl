// Bit intrinsics at each width. A negative 16-bit value has no more than 16 bits set.
// RUN: -enable-16bit-types
// BUFFER Out: 0*52
// BUFFER In: 0 1 0xffffffff 0x80000010
#include "results.hlsli"
StructuredBuffer<uint4> In : register(t1);

[numthreads(1, 1, 1)]
void main() {
    uint4 u = In[0];
    int16_t2 narrow = (int16_t2)u.yz;
    uint64_t wide = (uint64_t)u.w << 32 | u.y;
    uint2 low, high;

    put(countbits(u));
    // EXPECT Out: 0 1 32 2
    put(countbits(narrow));
    // EXPECT Out: 1 16
    put(countbits(wide));
    // EXPECT Out: 3
    put(countbits(-(int64_t)u.y));
    // EXPECT Out: 64
    put(reversebits(u));
    // EXPECT Out: 0 0x80000000 -1 0x08000001
    put((int2)reversebits(narrow));
    // EXPECT Out: -32768 -1
    put(reversebits(wide));
    // EXPECT Out: 0x08000001 0x80000000
    put(firstbitlow(u));
    // EXPECT Out: -1 0 0 4
    put(firstbithigh(u));
    // EXPECT Out: -1 0 31 31
    put(firstbithigh((int4)u));
    // EXPECT Out: -1 0 -1 30
    put(countbits(uint2x2(u)));
    // EXPECT Out: 0 1 32 2

    put(asdouble(u.xy, u.wz >> 2));
    // EXPECT Out: 0 0x20000004 1 0x3fffffff
    asuint(double2(u.y, -0.5 * u.y), low, high);
    put(uint4(low, high));
    // EXPECT Out: 0 0 0x3ff00000 0xbfe00000
    put(f32tof16(float2(u.y, -2.0 * u.y)));
    // EXPECT Out: 0x3c00 0xc000
    put(f16tof32(uint2(0xffff3c00, 0x7c00) + u.x));
    // EXPECT Out: 1.0 inf
    put((uint)asuint16((half)u.y));
    // EXPECT Out: 0x3c00
    put((float)asfloat16((int16_t)(0x4000 + u.x)));
    // EXPECT Out: 2.0
    put(AddUint64(u.zx, u.yy));
    // EXPECT Out: 0 2
    put(AddUint64(u, u));
    // EXPECT Out: 0 2 -2 0x21
}
