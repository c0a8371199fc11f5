// Tables that are too large to be made where they are used. `In` hides the indices from folding.
// RUN:
// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-debug=vulkan-with-source
// EXPECT Out: 137 102 199 0 0
// EXPECT Out: 37.0 1.5 -37.0 0.0 0.0 0.0
// EXPECT Out: 37 38 39 40 1 0 2 7.0 37 7
// EXPECT Out: 18.5 -0.5 0x7fc00000 1 44 37.0 2.5
// EXPECT Out: 137 5 137 9 137 74 1 101 37
// BUFFER In {Slot: 1}: 37 2 0
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;
[[vk::constant_id(0)]] const uint Bias = 7;

#define TEN(F, n) F(n##0), F(n##1), F(n##2), F(n##3), F(n##4), F(n##5), F(n##6), F(n##7), F(n##8), F(n##9)
#define HUNDRED(F) F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8), F(9), TEN(F, 1), TEN(F, 2), \
    TEN(F, 3), TEN(F, 4), TEN(F, 5), TEN(F, 6), TEN(F, 7), TEN(F, 8), TEN(F, 9)
#define SAME(i) i
#define PLAIN(i) 100 + i
#define ZERO(i) 0
#define VECTOR(i) float3(i, i ? 1.5 : 0, -i)
#define MATRIX(i) i, i + 1, i + 2, i + 3
#define RECORD(i) i % 2, i, 7
#define HALVED(i) -float2(-i, 1) / 2
#define BIASED(i) Bias + i
#define DOUBLED(i) twice(i)
#define COUNTED(i) count()

struct Record { bool is_odd; uint number; float weight; };
struct Wrapped {
    uint cells[100];
    uint at(uint i) { return cells[i]; }
};
struct Floats { float cells[100]; };

static const uint Plain[] = { HUNDRED(PLAIN) };
static const uint Zeros[] = { HUNDRED(ZERO) };
static const uint Grid[10][10] = { HUNDRED(SAME) };
static const float3 Vectors[] = { HUNDRED(VECTOR) };
static const uint2x2 Matrices[] = { HUNDRED(MATRIX) };
static const Record Records[] = { HUNDRED(RECORD) };
static const float2 Halved[] = { HUNDRED(HALVED) };
static const float Odd[] = { asfloat(0x7fc00000u), asfloat(1u), HUNDRED(SAME) };
static const Wrapped Numbers = { HUNDRED(SAME) };
static uint Changed[] = { HUNDRED(PLAIN) };
static uint counter;

uint twice(uint i) { return 2 * i; }
uint count() { return ++counter; }
uint at(uint table[100], uint i) { return table[i]; }

uint biased(uint i) {
    const uint table[] = { HUNDRED(BIASED) };
    return table[i];
}

// Each call starts from the table again.
uint overwritten(uint written, uint read) {
    uint table[] = { HUNDRED(PLAIN) };
    table[written] = 5;
    return table[read];
}

[noinline] uint doubled(uint i) {
    const uint table[] = { HUNDRED(DOUBLED) };
    return table[i];
}

uint counted(uint i) {
    uint table[] = { HUNDRED(COUNTED) };
    return table[i];
}

[numthreads(1, 1, 1)]
void main() {
    uint i = In[0], two = In[1], zero = In[2];
    put(uint3(Plain[i], at(Plain, two), Plain[99]));
    put(uint2(Zeros[i], Zeros[5]));

    put(Vectors[i]);
    put(Vectors[zero].xy);
    put(Vectors[0].y);

    put(Matrices[i]);
    put((uint)Records[i].is_odd);
    put((uint)Records[2].is_odd);
    put(Records[two].number);
    put(Records[i].weight);
    put(Grid[3][i % 10]);
    put(Grid[zero][7]);

    put(Halved[i]);
    put(asuint(float2(Odd[zero], Odd[zero + 1])));
    put(biased(i));
    put(((Floats)Numbers).cells[i]);
    put(((Floats)2.5).cells[i]);

    put(overwritten(two, i));
    put(overwritten(i, i));
    put(overwritten(two, i));
    Changed[two] = 9;
    put(uint2(Changed[2], Changed[i]));
    put(doubled(i));
    put(counted(zero));
    put(counted(zero));
    Wrapped copy = Numbers;
    put(copy.at(i));
}
