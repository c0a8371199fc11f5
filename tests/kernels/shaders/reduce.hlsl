// Each group sums 64 words for each of its invocations, through groupshared memory.
struct Arguments { uint2 address; uint side; };
[[vk::push_constant]] Arguments arguments;
StructuredBuffer<uint> words;
RWStructuredBuffer<uint> sums;
groupshared uint partial[256];

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    uint mask = arguments.side * arguments.side - 1, sum = 0;
    for (uint i = 0; i < 64; i++) sum += words[(id + i * 4096) & mask];
    partial[lane] = sum;
    for (uint stride = 128; stride > 0; stride >>= 1) {
        GroupMemoryBarrierWithGroupSync();
        if (lane < stride) partial[lane] += partial[lane + stride];
    }
    if (lane == 0) sums[id] = partial[0];
}
