// A lane that is no constant, which SPIR-V takes only from version 1.5 on.
// RUN: -fspv-target-env=vulkan1.1
// RUN: -fspv-target-env=vulkan1.1spirv1.4
// RUN:
// BUFFER Count: 4
// EXPECT Out: 1234 5678 1234 5678 1234 5678 1234 5678
StructuredBuffer<uint> Count;
RWStructuredBuffer<uint2> Out;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint2 digits = 0;
    for (uint other = 0; other < Count[0]; ++other) {
        digits = digits * 10 + QuadReadLaneAt(lane + uint2(1, 5), other);
    }
    Out[lane] = digits;
}
