// RUN: -Wgpu -fspv-target-env=vulkan1.3 -enable-16bit-types
struct Node { uint value; vk::BufferPointer<Node> next; uint items[4]; };
struct Arguments { vk::BufferPointer<Node> head; uint64_t address; uint count; };
[[vk::push_constant]] Arguments arguments;
RWByteAddressBuffer arena;
Buffer<uint> buffers[2];
groupshared uint shared_cells[4];

uint read(vk::BufferPointer<Node> node) { return node->value; } // <- W0775
uint read_if_any(vk::BufferPointer<Node> node) { return node ? node->value : 0; }
uint read_unless_null(vk::BufferPointer<Node> node) {
    if (node == nullptr || node.IsNull()) return 0;
    return node->value;
}
uint item(uint i) { return arguments.head->items[i]; } // <- W0775
uint buffered(uint i) { return buffers[i][0]; } // <- W0775
void put(inout float3 v, int i) { v[i] = 1; } // <- W0775

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
    uint cells[4] = {arena.Load4(0)}, sum = read(arguments.head) + read_if_any(nullptr) + item(3);
    sum += read_unless_null(nullptr);
    for (uint k = 0; k < 8; k++) if (k < arguments.count) sum += cells[k];
    for (uint m = 0; m < 8 && m != arguments.count; m++) sum += cells[m];
    for (int n = 0; n < 4; n++) if (n > 0) sum += cells[n - 1];
    vk::BufferPointer<Node> maybe = nullptr;
    if (i > 0) maybe = arguments.head;
    sum += maybe->value;
    uint end = 4;
    arena.Store<uint64_t>(8, (uint64_t)&arguments.head->items[end]);
    sum += arena.Load(i * 4 + 8) + arena.Load(i + 2) + arena.Load<uint16_t>(i * 4 + 2);
    sum += vk::RawBufferLoad<uint>(arguments.address + 2);

    sum += read(nullptr) + item(4) + buffered(2);
    vk::BufferPointer<Node> none = nullptr;
    none[1].items[i] = 1; // <- W0775
    vk::BufferPointer<uint> inner = &none->items[1];
    sum += *inner; // <- W0775
    float3 v = 0;
    put(v, -1);
    for (uint p = 0; p <= 4; p++) sum += cells[p]; // <- W0775
    for (uint q = 0; q <= 4; q++) shared_cells[q] = 0; // <- W0775
    sum += arena.Load(i * 4 + 2); // <- W0775
    arena.Store(6, v.x); // <- W0775
    sum += vk::RawBufferLoad<uint>((arguments.address & ~15ull) + 2); // <- W0775
    arena.Store(0, sum);
}
