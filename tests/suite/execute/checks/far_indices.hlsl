// A skipped load reads nothing, however far away its index is.
// RUN: -fsanitize=bounds
// FORMS: emulated native
// BUFFER In: 0x0fffffff @In
// EXPECT Out: 0 0 0 0 0
struct Row { uint4 cells[1]; };
[[vk::binding(0)]] ByteAddressBuffer In;
[[vk::binding(1)]] RWStructuredBuffer<uint> Out;
groupshared uint4 shared_cells[2];

[numthreads(1, 1, 1)]
void main() {
    uint far = In.Load(0);
    shared_cells[far & 1] = 1;
    Out[0] = shared_cells[far].x;  // <- E0904
    Out[1] = vk::BufferPointer<Row>(In.Load<uint64_t>(4))->cells[far].x;  // <- E0904
    ByteAddressBuffer bytes = ResourceDescriptorHeap[far];
    Out[2] = bytes.Load(0);  // <- E0904
    bytes.GetDimensions(Out[3]);  // <- E0904
    Out[4] = In.Load(far & ~3);  // <- E0904
}
