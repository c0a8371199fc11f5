// A constant buffer keeps its own rule in a parameter, though push constants have its type too.
// Under their rule, `list` would lie at offset 4, and so overlap `second`.
// BUFFER Bound {Kind: ConstantBuffer}: 1 2 0 0 3 0 0 0
// EXPECT Out: 2 3
struct Constants {
    uint first;
    uint list[1];
    [[vk::offset(4)]] uint second;
};
[[vk::push_constant]] ConstantBuffer<Constants> Pushed;
ConstantBuffer<Constants> Bound;
RWStructuredBuffer<uint> Out;

uint2 read(ConstantBuffer<Constants> from) { return uint2(from.second, from.list[0]); }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = read(Bound).x;
    Out[1] = read(Bound).y;
}
