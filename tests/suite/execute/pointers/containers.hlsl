// A pointer travels through every kind of memory that can hold one.
// MEMORY Data: 0
// BUFFER Constants {Kind: ConstantBuffer}: @Data 0 0
// BUFFER Structured: 0 0
// BUFFER Bytes: 0 0 0 0
// EXPECT Data: 3
// EXPECT Structured: @Data
// EXPECT Bytes: 0 0 @Data
typedef vk::BufferPointer<uint> Pointer;
cbuffer Constants { Pointer start; };
RWStructuredBuffer<Pointer> Structured;
RWByteAddressBuffer Bytes;
static Pointer kept = nullptr;
groupshared Pointer shared_pointers[2];
void fetch(out Pointer pointer) { pointer = Bytes.Load<Pointer>(8); }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Structured[0] = start;
    Bytes.Store<Pointer>(8, Structured[id]);
    fetch(kept);
    shared_pointers[id] = kept;
    GroupMemoryBarrierWithGroupSync();
    Pointer locals[2];
    locals[id] = shared_pointers[0];
    vk::RawBufferStore<uint>((uint64_t)locals[0], 1);
    *locals[0] += 2 * vk::RawBufferLoad<uint>((uint64_t)start);
}
