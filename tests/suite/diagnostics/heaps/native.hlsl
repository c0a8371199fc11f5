// RUN: -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
// RUN: -fspv-target-env=vulkan1.0 -fspv-use-descriptor-heap -DOLD
[numthreads(1, 1, 1)]
void main() {
    RWTexture2D<float> target = ResourceDescriptorHeap[0];
    target[uint2(0, 0)] = 0;
#ifndef OLD
    Texture2D<float> image = SamplerDescriptorHeap[1];
    SamplerState filter = ResourceDescriptorHeap[2];
    AppendStructuredBuffer<float> log = ResourceDescriptorHeap[3];
    log.Append(image.SampleLevel(filter, 0.5, 0));
#endif
}
