// RUN: -fspv-use-vulkan-memory-model
// BUFFER Total: 0
// BUFFER Image {Kind: RWTexture2D, OutputProps: {Width: 4}}: 1 2 3 4
// EXPECT Total: 10
// EXPECT Image: 4 3 2 1
globallycoherent RWStructuredBuffer<uint> Total;
globallycoherent RWTexture2D<uint> Image;
groupshared uint passed[4];

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    passed[id] = Image[uint2(id, 0)];
    AllMemoryBarrierWithGroupSync();
    Image[uint2(id, 0)] = passed[3 - id];
    InterlockedAdd(Total[0], passed[id]);
}
