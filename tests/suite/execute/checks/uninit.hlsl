// A use of what is unset is reported at its own line. A copy is no use.
// RUN: -fsanitize=uninit -Wno-uninitialized
// RUN: -fsanitize=all -fspv-debug=vulkan -Wno-uninitialized
// EXPECT Out: 1 1  1 2 1  3 1  4 1  5 1  6 1  1 1  1 1  2  0  7 3  1  1
// BUFFER In: 0 1
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;

struct Pair { uint set, unset; };
struct Flags { uint low : 4, high : 4; };
static Pair kept;

Pair half_of(uint value) {
    Pair pair;
    pair.set = value;
    return pair;
}

void set_if(bool condition, out uint result) { if (condition) result = 5; }
[noinline] uint pass_on(uint value) { return value; }
uint next(uint value) { return value + 1; }  // <- E0906
void add_to(out uint sum) { sum += 1; }  // <- E0906
void copy_across(out uint to, inout uint from) { to = from + 1; }

[numthreads(1, 1, 1)]
void main() {
    bool no = In[0], yes = In[1];

    uint maybe, surely;
    if (no) maybe = 1;
    if (yes) surely = 1;
    put(surely * 1);
    put(maybe + 1);  // <- E0906
    if (maybe) put(9);  // <- E0906
    if (no) put(maybe + 1);

    uint3 lanes;
    lanes.xz = uint2(1, 2);
    put(lanes.xz * 1);
    put(lanes.y + 1);  // <- E0906

    uint array[4];
    array[In[1]] = 3;
    put(array[1] * 1);
    put(array[In[0]] + 1);  // <- E0906

    Pair pair = half_of(4), copy = pair;
    kept = copy;
    put(copy.set * 1);
    put(copy.unset + 1);  // <- E0906

    uint given = 1, withheld;
    set_if(yes, given);
    set_if(no, withheld);
    put(given * 1);
    put(withheld + 1);  // <- E0906

    put(pass_on(6) * 1);
    uint passed = pass_on(maybe);
    put(passed + 1);  // <- E0906

    put(next(maybe));
    uint sum = 0;
    add_to(sum);
    put(sum);

    uint chosen = yes ? surely : maybe;
    put(chosen * 1);
    chosen = no ? surely : maybe;
    put(chosen + 1);  // <- E0906

    // Each iteration has a variable of its own.
    uint total = 0;
    for (uint i = 0; i < 1 + In[1]; ++i) {
        uint fresh;
        if (i == 0) fresh = 2;
        total += fresh;  // <- E0906
    }
    put(total);

    Out.Store(written, maybe);  // <- E0906
    written += 4;

    Flags flags;
    flags.low = 7;
    put(flags.low * 1);
    uint both = 2;
    copy_across(both, both);
    put(both * 1);

    uint first;
    if (WaveIsFirstLane()) first = 1;
    put(WaveReadLaneFirst(first) * 1);

    float2x2 square;
    square[0] = 1;
    put((uint)determinant(square) + 1);  // <- E0906
}
