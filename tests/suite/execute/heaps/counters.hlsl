// A counter follows its buffer's index.
// FORMS: bound emulated native
// BUFFER Sources {HasCounter: true, Counters: [1, 2]}: 10 11 | 20 21
// BUFFER Sinks {HasCounter: true, Counters: [0, 1]}: 0 0 | 0 0
// BUFFER Counted {HasCounter: true, Counters: [1, 2]}: 0 0 | 0 0
// EXPECT Sources {Counters: [0, 1]}: 10 11 | 20 21
// EXPECT Sinks {Counters: [1, 2]}: 10 0 | 0 21
// EXPECT Counted {Counters: [0, 1]}: 7 0 | 0 7
#include "forms.hlsli"
COUNTED(0) RESOURCE_ARRAY(0, Sources, 2, ConsumeStructuredBuffer<uint>)
COUNTED(2) RESOURCE_ARRAY(2, Sinks, 2, AppendStructuredBuffer<uint>)
COUNTED(4) RESOURCE_ARRAY(4, Counted, 2, RWStructuredBuffer<uint>)

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Sinks(id).Append(Sources(id).Consume());
    Counted(id)[Counted(id).DecrementCounter()] = 7;
}
