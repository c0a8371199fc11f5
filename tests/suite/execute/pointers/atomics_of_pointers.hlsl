// Pointers are exchanged in a pointee, in a structured buffer and in groupshared memory.
// BUFFER Out: 0*8
// BUFFER Slots: 0*4
// MEMORY Cells: 10 20 30 0  0*2
// PUSH: @Cells
// EXPECT Out: 1 10 20 20 1 30 10 20
// EXPECT Slots: 0 0 @Cells+4
// EXPECT Cells: 10 20 30 0  @Cells+8
typedef vk::BufferPointer<uint> Pointer;
struct Cells { uint values[4]; Pointer slot; };
struct Slot { Pointer pointer; };
struct Push { vk::BufferPointer<Cells> cells; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;
RWStructuredBuffer<Slot> Slots;
groupshared Pointer common;

[numthreads(1, 1, 1)]
void main() {
    Pointer values = &push.cells->values[0], old = values;
    InterlockedExchange(push.cells->slot, values, old);
    Out[0] = !old;
    InterlockedCompareExchange(push.cells->slot, values, values + 1, old);
    Out[1] = *old;
    InterlockedCompareExchange(push.cells->slot, nullptr, values, old);
    Out[2] = *old;
    Out[3] = *push.cells->slot;
    InterlockedCompareStore(push.cells->slot, values + 1, values + 2);

    InterlockedExchange(Slots[1].pointer, values + 2, old);
    Out[4] = !old;
    InterlockedCompareExchange(Slots[1].pointer, values + 2, values + 1, old);
    Out[5] = *old;

    common = values;
    InterlockedExchange(common, values + 1, old);
    Out[6] = *old;
    Out[7] = *common;
}
