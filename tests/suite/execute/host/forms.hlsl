// One body runs with bound descriptors and with both kinds of heap.
// FORMS: bound emulated native
// BUFFER In: 10 | 20
// BUFFER Image {Kind: Texture2D, Format: Float32, OutputProps: {Width: 2}}: 1 3
// SAMPLER Linear
// BUFFER Queue {HasCounter: true, Counters: [1]}: 0*3
// EXPECT Queue {Counters: [3]}: 0 5 5
// EXPECT Out: 22.0 12.0
#include "forms.hlsli"
RESOURCE_ARRAY(0, In, 2, StructuredBuffer<uint>)
RESOURCE(2, Image, Texture2D<float>);
SAMPLER(3, Linear, SamplerState);
COUNTED(4) RESOURCE(4, Queue, RWStructuredBuffer<uint>);
RESOURCE(5, Out, RWStructuredBuffer<float>);

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Out[id] = In(1 - id)[0] + Image.SampleLevel(Linear, 0.5, 0);
    Queue[Queue.IncrementCounter()] = 5;
}
