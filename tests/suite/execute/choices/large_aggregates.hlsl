// Variables keep large aggregates of resources whole, and a join still chooses between their members.
// EXPECT Out: 20 11 21 10 7 21 20 11 40 31 41
// BUFFER In {Slot: 1}: 1 0
// BUFFER A {Slot: 2}: 10 11
// BUFFER B {Slot: 3}: 20 21
// BUFFER C {Slot: 4}: 30 31
// BUFFER D {Slot: 5}: 40 41
#include "results.hlsli"
typedef StructuredBuffer<uint> Numbers;
struct Nothing {};
struct Pair { Numbers first; Nothing nothing; Numbers second; };
[[vk::binding(1)]] Numbers In;
[[vk::binding(2)]] Pair Pairs[2];

#define TEN(x) x, x, x, x, x, x, x, x, x, x
#define HUNDRED(x) TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x)

struct Many {
    Numbers buffers[300];
    uint extra;
    uint at(uint buffer, uint i) { return buffers[buffer][i]; }
};

Many alternate(Numbers outer, Numbers inner) {
    Many many = { HUNDRED(outer), HUNDRED(inner), HUNDRED(outer), 0 };
    return many;
}

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0], zero = In[1];
    Numbers a = Pairs[0].first, b = Pairs[0].second;
    Many many = alternate(a, b);
    put(many.at(150, 0));
    put(many.at(299, 1));

    if (one) many = alternate(b, a);
    put(many.at(0, 1));
    put(many.at(100 * one, 0));

    Many carried = alternate(a, a);
    carried.extra = 7;
    for (uint turn = 0; turn < one; turn++) carried.buffers = many.buffers;
    put(carried.extra);
    put(carried.at(5, 1));

    put(Pairs[zero].second[0]);
    Pair chosen = Pairs[zero];
    put(chosen.first[1]);
    if (one) chosen = Pairs[one];
    put(uint3(chosen.second[0], chosen.first[1], Pairs[one].second[1]));
}
