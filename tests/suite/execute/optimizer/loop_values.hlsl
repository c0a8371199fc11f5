// Values that a loop carries: swapped, written through a call, and written in a static's member.
// BUFFER In: 0 1 5
// EXPECT Out: 0 1 7 0 1  1 1 7 1 1  5 8 7 5 5
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

struct Pair { uint a, b; };
struct State { Pair pair; uint untouched; };
static Pair calls;

void advance(inout Pair pair) {
    uint sum = pair.a + pair.b;
    pair.a = pair.b;
    pair.b = sum;
    calls.b++;
}

[numthreads(3, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    State state = {0, 1, 7};
    for (uint i = 0; i < In[id]; i++) advance(state.pair);
    uint turns = 0;
    do turns++; while (turns < In[id]);
    uint results[] = {state.pair.a, state.pair.b, state.untouched, calls.b, turns};
    for (uint k = 0; k < 5; k++) Out[id * 5 + k] = results[k];
}
