// Heap resources go through results, structs, arrays, a static and a loop, and mix with a bound one.
// FORMS: emulated native
// BUFFER Links: 2 10 | 0 20 | 1 30
// BUFFER Fallback: 0 500
// EXPECT Out: 60 520
[[vk::binding(3)]] StructuredBuffer<uint> Fallback;
static RWStructuredBuffer<uint> Out = ResourceDescriptorHeap[4];

struct Cursor { StructuredBuffer<uint> node; uint sum; };

StructuredBuffer<uint> open(uint slot) { return ResourceDescriptorHeap[NonUniformResourceIndex(slot)]; }

void advance(inout Cursor cursor) {
    cursor.sum += cursor.node[1];
    cursor.node = open(cursor.node[0]);
}

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    StructuredBuffer<uint> starts[2] = { open(0), open(1) };
    Cursor cursor = { starts[id], 0 };
    for (uint step = 0; step < 3 - id; ++step) {
        if (id == 1 && step == 1) cursor.node = Fallback;
        advance(cursor);
    }
    Out[id] = cursor.sum;
}
