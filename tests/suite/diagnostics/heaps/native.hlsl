// RUN: -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
// RUN: -fspv-target-env=vulkan1.0 -fspv-use-descriptor-heap -DOLD
[numthreads(1, 1, 1)]
void main() {
    RWTexture2D<float> target = ResourceDescriptorHeap[0];
    target[uint2(0, 0)] = 0;
#ifndef OLD
    vk::SampledTexture2D<float> image = ResourceDescriptorHeap[1];
    AppendStructuredBuffer<float> log = ResourceDescriptorHeap[2];
    log.Append(image.SampleLevel(0.5, 0));
#endif
}
