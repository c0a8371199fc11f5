// A push constant keeps the storage rule in a parameter. The uniform rule would forbid this offset.
// PUSH: 1 2 3
// EXPECT Out: 1 3
struct Constants {
    uint first;
    [[vk::offset(4)]] uint rest[2];
};
[[vk::push_constant]] ConstantBuffer<Constants> Pushed;
RWStructuredBuffer<uint> Out;

uint last(ConstantBuffer<Constants> constants) { return constants.rest[1]; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Pushed.first;
    Out[1] = last(Pushed);
}
