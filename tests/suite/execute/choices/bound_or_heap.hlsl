// One variable holds a bound buffer or one from the heap.
// FORMS: emulated native
// BUFFER A: 1
// BUFFER B: 2
// BUFFER C: 3
// EXPECT Out: 1 2 3
[[vk::binding(0)]] StructuredBuffer<uint> A;
[[vk::binding(3)]] RWStructuredBuffer<uint> Out;

[numthreads(3, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    StructuredBuffer<uint> chosen = A;
    if (id > 0) chosen = ResourceDescriptorHeap[id];
    Out[id] = chosen[0];
}
