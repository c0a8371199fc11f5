// A counter follows its buffer through a choice.
// BUFFER Even {HasCounter: true}: 0*3
// BUFFER Odd {HasCounter: true}: 0*3
// EXPECT Even {Counters: [3]}: 7 7 7
// EXPECT Odd {Counters: [2]}: 8 8 0
#include "forms.hlsli"
COUNTED(0) RESOURCE(0, Even, RWStructuredBuffer<uint>);
COUNTED(1) RESOURCE(1, Odd, RWStructuredBuffer<uint>);

[numthreads(5, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    RWStructuredBuffer<uint> target = Even;
    if (id & 1) target = Odd;
    target[target.IncrementCounter()] = 7 + (id & 1);
}
