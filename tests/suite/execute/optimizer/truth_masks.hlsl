// Bit operations on converted `bool`s, for each pair of truths, and comparisons with zero.
// BUFFER Out: 0*24
// BUFFER In: 0 0 1 1  0 1 0 1  -1
// EXPECT Out: 0 0 0 1  0 1 1 1  0 1 1 0  0 0 1 1  0 0 0 0  2 1 1 0
#include "results.hlsli"
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    uint4 a = In.Load4(0) != 0, b = In.Load4(16) != 0;
    put(a & b);
    put(a | b);
    put(a ^ b);
    put(a & 1);
    put(a & 2);
    put(a.z + b.w);
    put(int(a.z > 0) ^ int(b.z > 0));
    put(uint(In.Load(32) >= 0));
    put(uint(In.Load<int>(32) >= 0));
}
