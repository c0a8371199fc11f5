// Stores and atomics reach the buffer that each invocation picked.
// FORMS: bound emulated native
// BUFFER Structured: 0 10 | 0 20
// BUFFER Bytes: 0 30 0 0 | 0 40 0 0
// BUFFER Texels {Kind: RWBuffer}: 0 50 | 0 60
// EXPECT Structured: 1 12 | 2 22
// EXPECT Bytes: 3 32 0 2 | 4 42 0 2
// EXPECT Texels: 5 52 | 6 62
#include "forms.hlsli"
RESOURCE_ARRAY(0, Structured, 2, RWStructuredBuffer<uint>)
RESOURCE_ARRAY(2, Bytes, 2, RWByteAddressBuffer)
RESOURCE_ARRAY(4, Texels, 2, RWBuffer<uint>)

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint which = id & 1;
    if (id < 2) {
        Structured(which)[0] = 1 + id;
        Bytes(which).Store(0, 3 + id);
        Texels(which)[0] = 5 + id;
    }
    InterlockedAdd(Structured(which)[1], 1);
    Bytes(which).InterlockedAdd(4, 1);
    Bytes(which).InterlockedAdd64(8, uint64_t(1) << 32);
    InterlockedAdd(Texels(which)[1], 1);
}
