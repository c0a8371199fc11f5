// An array of structs is copied and pointed to, although a matrix in it is aligned only as its columns are.
// MEMORY From: 1 0 2.0 3.0 4.0 5.0 6.0 7.0  8 0 9.0 10.0 11.0 12.0 13.0 14.0
// MEMORY To: 0*16
// PUSH: @From @To
// EXPECT To: 1 0 2.0 3.0 4.0 5.0 6.0 7.0  8 0 9.0 10.0 11.0 12.0 13.0 14.0
// EXPECT Out: 13
struct Item { uint id; float2x3 transform; };
struct Pair { Item items[2]; };
struct Push { vk::BufferPointer<Pair> from, to; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    push.to->items = push.from->items;
    Out[0] = (*&push.from->items)[1].transform._m02;
}
