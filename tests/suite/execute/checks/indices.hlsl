// An index that leaves a variable is reported. The load gives zero, and the store is dropped.
// RUN: -fsanitize=bounds
// RUN: -fsanitize=all -fspv-target-env=vulkan1.0
// EXPECT Out: 3 0 0 0  1 2 3  0 1 2  0 0 0.0  1.0 2.0 3.0 4.0  0 0 6  0 5  0  0 0  1 2 3  0
// BUFFER In: 2 3 -1 0 1
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;

static const uint table[3] = {7, 8, 9};
static uint statics[2] = {5, 5};
groupshared uint shared_words[3];
struct Nested { uint rows[2][3]; };

uint at(uint values[3], uint index) { return values[index]; }  // <- E0904
void increment(inout uint value) { ++value; }

[numthreads(1, 1, 1)]
void main() {
    uint two = In[0], three = In[1];
    int minus_one = In[2];
    uint64_t far = (uint64_t)In[4] << 32;

    uint local[3] = {1, 2, 3};
    put(local[two]);
    put(local[three]);  // <- E0904
    put(local[minus_one]);  // <- E0904
    put(local[far]);  // <- E0904
    local[three] = 9;  // <- E0904
    put(local);

    uint2 pair = {1, 2};
    put(pair[two]);  // <- E0904
    pair[two] = 9;  // <- E0904
    put(pair);

    float2x2 square = {1, 2, 3, 4};
    put(table[three]);  // <- E0904
    put(statics[two]);  // <- E0904
    put(square[two][0]);  // <- E0904
    square[1][two] = 9;  // <- E0904
    put(square);

    shared_words[two] = 6;
    shared_words[three] = 9;  // <- E0904
    uint old;
    InterlockedAdd(shared_words[three], 1, old);  // <- E0904
    put(old);
    put(shared_words[three]);  // <- E0904
    put(shared_words[two]);

    // An inner index counts, though it stays within the whole.
    Nested nested = (Nested)5;
    put(nested.rows[0][three]);  // <- E0904
    put(nested.rows[1][two]);

    uint one[1] = {4};
    put(one[two]);  // <- E0904

    // These indices become constants only once the call is inlined and the loop unrolled.
    uint folded[3] = {1, 2, 3};
    put(at(folded, 5));
    uint last;
    [unroll] for (uint i = 0; i <= 3; ++i) last = folded[i];  // <- E0904
    put(last);

    increment(folded[three]);  // <- E0904
    put(folded);

    // Neither of these runs.
    put(three < 3 ? local[three] : 0);
    if (three < 3 && local[three] > 0) put(1);
}
