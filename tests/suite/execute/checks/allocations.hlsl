// An access must stay in the host's allocation in which its pointer lies.
// RUN: -fsanitize=address
// RUN: -fsanitize=all
// EXPECT Out: 4 0 0 0 4 0 0  10  1.0 2.0 3.0 4.0 5.0
// BUFFER In: @First  @Second  @Padded  4
// MEMORY First: 1 2 3 4
// EXPECT First: 1 2 3 4
// MEMORY Second: 5 6
// EXPECT Second: 5 6
// MEMORY Padded: 1.0 2.0 3.0 4.0 5.0
#include "results.hlsli"
#define P vk::BufferPointer
// Its size is 32, but an access ends after 20 bytes.
struct Padded { float4 xyzw; float w; };
[[vk::binding(1)]] StructuredBuffer<uint> In;

uint64_t address(uint index) { return In[2 * index] | (uint64_t)In[2 * index + 1] << 32; }

[numthreads(1, 1, 1)]
void main() {
    P<uint> first = P<uint>(address(0)), second = P<uint>(address(1));
    int four = In[6];
    put(first[four - 1]);
    put(first[four]);  // <- E0905
    first[four] = 9;  // <- E0905
    put(first[four - 5]);  // <- E0905
    put(vk::reinterpret_pointer_cast<uint2>(first + 3).Get().y);  // <- E0905

    P<uint> end = P<uint>(address(0) + 4 * four);
    put(end[-1]);

    // The address is valid, but it is another allocation's.
    put(first[second - first]);  // <- E0905
    first[second - first] = 9;  // <- E0905
    put(*P<uint>(address(0) + (1ull << 46)));  // <- E0905

    uint sum = 0;
    for (P<uint> at = first; at != end; ++at) sum += *at;
    put(sum);

    Padded copy = *P<Padded>(address(2));
    put(copy.xyzw);
    put(copy.w);
}
