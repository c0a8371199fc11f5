// BUFFER Packed {Kind: ConstantBuffer}: 0 1 2 3 4 5 6 7 8 9 10 11
// BUFFER Spaced: 0 1 2 3 4 5 6 7 8 9 10 11
// EXPECT Out: 9 2 3 4 8 11 6
cbuffer Packed : register(b0) {
    uint late : packoffset(c2.y);
    uint2 early : packoffset(c0.z);
    uint after : packoffset(c1);
};
struct Gaps { [[vk::offset(8)]] uint a; [[vk::offset(20)]] uint b; };
StructuredBuffer<Gaps> Spaced : register(t1);
RWStructuredBuffer<uint> Out : register(u2);

[numthreads(1, 1, 1)]
void main() {
    Out[0] = late; Out[1] = early.x; Out[2] = early.y; Out[3] = after;
    Out[4] = Spaced[1].a; Out[5] = Spaced[1].b;
    uint count, stride;
    Spaced.GetDimensions(count, stride);
    Out[6] = stride / 4;
}
