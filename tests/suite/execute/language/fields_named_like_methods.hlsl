// A field may have the name of one of the library's method templates, and be compared.
// EXPECT Out: 11 1 3
// BUFFER In: 3
#include "results.hlsli"
[[vk::binding(1)]] ByteAddressBuffer In;
struct Counts { uint Invoke, Load; };
uint both(bool a, bool b) { return a * 10 + b; }

[numthreads(1, 1, 1)]
void main() {
    Counts counts = { 1, 7 };
    uint b = In.Load<uint>(0);
    put(both(counts.Invoke < b, b > (2)));
    put(both(counts.Load < 3, b > (2)));
    put(b);
}
