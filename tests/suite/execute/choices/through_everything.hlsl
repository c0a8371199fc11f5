// A buffer passes through a struct, an array with a run-time index, a static, a result and a loop.
// FORMS: bound emulated native
// BUFFER A: 1
// BUFFER B: 2
// BUFFER C: 3
// EXPECT Out: 11 1 2 1  22 2 1 3  33 2 2 1
#include "forms.hlsli"
RESOURCE(0, A, StructuredBuffer<uint>);
RESOURCE(1, B, StructuredBuffer<uint>);
RESOURCE(2, C, StructuredBuffer<uint>);
RESOURCE(3, Out, RWStructuredBuffer<uint>);

struct Source { StructuredBuffer<uint> words; uint bias; };
static StructuredBuffer<uint> current;

StructuredBuffer<uint> pick(uint index) {
    if (index == 0) return A;
    return B;
}

[numthreads(3, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Source sources[3] = {{A, 10}, {B, 20}, {C, 30}};
    Out[id * 4] = sources[id].words[0] + sources[id].bias;

    current = pick(id);
    Out[id * 4 + 1] = current[0];

    StructuredBuffer<uint> front = B, back = A;
    for (uint i = 0; i < id; i++) {
        StructuredBuffer<uint> kept = front;
        front = back;
        back = kept;
    }
    Out[id * 4 + 2] = front[0];

    StructuredBuffer<uint> pair[2] = {A, B};
    pair[id ^ 1 ? 1 : 0] = C;
    Out[id * 4 + 3] = pair[0][0];
}
