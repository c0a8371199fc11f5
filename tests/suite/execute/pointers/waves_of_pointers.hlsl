// MEMORY Values: 10 20 30 40
// PUSH: @Values
// EXPECT Out: 10 40 1 0  10 30 1 0  10 20 1 0  10 10 1 0
struct Push { vk::BufferPointer<uint> values; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint4> Out;

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    vk::BufferPointer<const uint> own = push.values + id;
    Out[id] = uint4(*WaveReadLaneFirst(own), *WaveReadLaneAt(own, 3 - id), WaveActiveAllEqual(push.values),
                    WaveActiveAllEqual(own));
}
