// Atomics return the old value, and compare with the sign of their destination or, in a byte
// buffer, of their value.
// BUFFER Out: 0*10
// BUFFER Bytes: 5 5 -5 1.0 0.0
// EXPECT Bytes: -1 5 -5 2.0 0.0
// BUFFER Wide: 1 1
// EXPECT Wide: -2 -1
// BUFFER Image {Kind: RWTexture1D, Format: Int32, OutputProps: {Width: 2}}: -3 4
// EXPECT Image: -3 6
#include "results.hlsli"
RWByteAddressBuffer Bytes : register(u1);
RWStructuredBuffer<int64_t> Wide : register(u2);
RWTexture1D<int> Image : register(u3);
groupshared uint unsignedCell;
groupshared float floatCell;

[numthreads(1, 1, 1)]
void main() {
    uint old;
    int signedOld;
    int64_t wideOld;
    float floatOld;

    unsignedCell = 5;
    InterlockedMax(unsignedCell, -1, old);
    InterlockedAnd(unsignedCell, 0xff);
    InterlockedXor(unsignedCell, 0x101);
    InterlockedCompareStore(unsignedCell, 0, 7);
    put(uint2(old, unsignedCell));
    // EXPECT Out: 5 0x1fe
    floatCell = 1.5;
    InterlockedExchange(floatCell, 2.5, floatOld);
    put(float2(floatOld, floatCell));
    // EXPECT Out: 1.5 2.5
    InterlockedMin(Wide[0], -2, wideOld);
    put(wideOld);
    // EXPECT Out: 1 1
    InterlockedMax(Image[0], -9, signedOld);
    InterlockedCompareExchange(Image[1], 4, 6, old);
    put(int2(signedOld, old));
    // EXPECT Out: -3 4

    Bytes.InterlockedMin(0, -1);
    Bytes.InterlockedMin(4, 0xffffffffu);
    Bytes.InterlockedMax(8, 42, old);
    Bytes.InterlockedExchangeFloat(12, 2.0, floatOld);
    Bytes.InterlockedCompareStoreFloatBitwise(16, -0.0, 3.0);
    put(uint2(old, floatOld));
    // EXPECT Out: -5 1
}
