// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-target-env=vulkan1.1 -fspv-extension=SPV_KHR_multiview
// RUN: -fspv-target-env=vulkan1.3 -fspv-max-id 10
RWStructuredBuffer<uint> buffers[];

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint sum = WaveActiveSum(id);
    buffers[id][0] = sum;
}
