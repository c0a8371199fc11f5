// Both words of an address count, and it is unsigned. Nothing here is dereferenced.
// PUSH: 0 1  0 0x80000000  0x40000000
// EXPECT Out: 0 1 0 1 1  0 5  0x40000000 -1
typedef vk::BufferPointer<float4> Pointer;
struct Push { Pointer low; Pointer high; uint count; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = push.low.IsNull();
    Out[1] = (bool)push.low;
    Out[2] = push.low == push.high;
    Out[3] = push.low != nullptr;
    Out[4] = push.low < push.high;
    uint2 far = (uint2)(push.low + push.count);
    Out[5] = far.x; Out[6] = far.y;
    Out[7] = (push.low + push.count) - push.low;
    Out[8] = Pointer((uint64_t)push.low - 20) - push.low;
}
