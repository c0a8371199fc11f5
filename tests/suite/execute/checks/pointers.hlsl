// Accesses through null and misaligned pointers, and past the count of a tail array.
// RUN: -fsanitize=null,align,bounds
// RUN: -fsanitize=all -fspv-use-vulkan-memory-model
// EXPECT Out: 0 0 0 0 0  0 2 0  7 0 0 0 0
// BUFFER In: 0 0  @Words  @Tail  2
// MEMORY Words: 1 2 3 4 5 6 7 8
// EXPECT Words: 1 2 3 4 5 6 7 8
// MEMORY Tail: 2  6 7 8 9
// EXPECT Tail: -1  6 7 8 9
#include "results.hlsli"
#define P vk::BufferPointer
struct Node { P<Node> next; uint values[2]; };
struct List {
    int count;
    [[vk::counted_by(count)]] uint items[];
    uint& at(uint index) { return items[index]; }
};
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    uint64_t zero = In.Load<uint64_t>(0), words = In.Load<uint64_t>(8);
    uint two = In.Load(24), old;

    P<Node> none = P<Node>(zero);
    put(none->values[1]);  // <- E0902
    none->values[0] = 9;  // <- E0902
    put(none[100000].values[0]);  // <- E0902
    put((uint)(uint64_t)none->next);  // <- E0902
    InterlockedAdd(none->values[0], 1, old);  // <- E0902
    put(old);
    put(none ? none->values[0] : 0);

    put(*P<uint>(words + 2));  // <- E0903
    put(*P<uint>(words + 4));
    *P<uint2, 8>(words + 4) = 9;  // <- E0903
    put(P<Node>(words)->values[two]);  // <- E0904

    P<List> list = P<List>(In.Load<uint64_t>(16));
    put(list->items[1]);
    put(list->items[2]);  // <- E0904
    list->items[two] = 9;  // <- E0904
    put(list->at(two));  // <- E0904
    put((uint)(&list->items[two] - &list->items[0]) - 2);
    list->count = -1;
    put(list->items[0]);  // <- E0904
}
