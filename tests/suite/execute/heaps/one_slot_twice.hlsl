// Two views of one slot see each other's stores.
// FORMS: emulated native
// PUSH: 0
// EXPECT Out: 2 2
struct Push { uint slot; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> words = ResourceDescriptorHeap[0];
    globallycoherent RWByteAddressBuffer bytes = ResourceDescriptorHeap[push.slot];
    words[0] = 1;
    bytes.Store(0, 2);
    words[1] = words[0];
}
