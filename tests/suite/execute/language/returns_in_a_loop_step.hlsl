// Each function's end cannot be reached, and a loop's step is the one place where SPIR-V cannot say so.
// EXPECT Out: 4 1  3 4  2 3  4 2  3 3  3 3
// BUFFER In: 5
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;
static uint effects;

uint by_switch(uint i) {
    switch (i) {
        case 1: effects++;
        case 0: default: return i + (i == 2 ? 2 : 1);
    }
}
uint by_branches(uint i) {
    [branch] if (i < 2) { effects++; return i + 1; } else { effects += 2; return i + 3; }
}
uint by_loop(uint i) {
    for (;;) {
        if (++i % 3 == 0) return i;
        if (i == 5) return i;
        effects++;
    }
}
uint by_falling_off(uint i) {
    switch (i & 1) {
        case 0: effects++; if (i < 9) return i + 1; break;
        case 1: return i + (i == 1 ? 1 : 2);
    }
}
uint in_a_loop(uint i) {
    for (uint j = 0; j < In[0]; j = by_switch(j)) {
        if (j == 2) break;
    }
    return i + 2;
}
uint in_a_case(uint i) {
    switch (In[0]) {
        case 5: return by_switch(1) + i;
        default: return by_branches(i);
    }
}

#define WALK(step) { \
    uint rounds = effects = 0; \
    for (uint i = 0; i < In[0]; i = step(i)) rounds++; \
    put(rounds); put(effects); \
}

[numthreads(1, 1, 1)]
void main() {
    WALK(by_switch) WALK(by_branches) WALK(by_loop) WALK(by_falling_off) WALK(in_a_loop) WALK(in_a_case)
}
