// Any two pointers may overlap, and a pointer may overlap a storage buffer.
// BUFFER Data: 1 0 0 0
// PUSH: @Data @Data
// EXPECT Data: 1084227584 2 3 1084227584
struct Push { vk::BufferPointer<uint> a; vk::BufferPointer<uint> b; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Data;

[numthreads(1, 1, 1)]
void main() {
    uint before = *push.a;
    *push.b = before + 1;
    Data[1] = *push.a;
    Data[0] = 3;
    Data[2] = *push.a;
    *vk::reinterpret_pointer_cast<float>(push.b) = 5;
    Data[3] = Data[0];
}
