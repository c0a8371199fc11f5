// In registers, a member follows the last number of a struct that ends in an empty one.
// RUN: -fvk-use-dx-layout
// BUFFER Constants {Kind: ConstantBuffer}: 1 2 3 4
// EXPECT Out: 1 2
struct Policy {};
struct Counter { uint count; Policy policy; };
cbuffer Constants { Counter counter; uint next; };
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = counter.count;
    Out[1] = next;
}
