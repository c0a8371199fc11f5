// RUN(BOUND): -T ps_6_6
// RUN(EMULATED): -T ps_6_6 -DHEAP
// RUN(NATIVE): -T ps_6_6 -DHEAP -fspv-use-descriptor-heap -fspv-target-env=vulkan1.3
// RUN(MODEL): -T ps_6_6 -fspv-use-vulkan-memory-model -fspv-target-env=vulkan1.3
// RUN(MODEL): -T ps_6_6 -fspv-use-vulkan-memory-model -fspv-target-env=vulkan1.3 -DHEAP -fspv-use-descriptor-heap
// BOUND: OpDecorate %image Coherent
// BOUND: OpDecorate %words Coherent
// EMULATED-COUNT-2: OpDecorate %ResourceDescriptorHeap{{\w*}} Coherent
// NATIVE: OpDecorate %ResourceDescriptorHeap Coherent
// NATIVE: OpDecorate %{{\d+}} Coherent
// MODEL: OpImageRead {{.*}} MakeTexelVisible
// MODEL: OpImageWrite {{.*}} MakeTexelAvailable
// MODEL: OpLoad {{.*}} MakePointerVisible
// MODEL: OpStore {{.*}} MakePointerAvailable
RasterizerOrderedTexture2D<float> image;
RasterizerOrderedByteAddressBuffer words;

void main(float4 position : SV_Position) {
#ifdef HEAP
    RasterizerOrderedTexture2D<float> image = ResourceDescriptorHeap[0];
    RasterizerOrderedByteAddressBuffer words = ResourceDescriptorHeap[1];
#endif
    image[uint2(position.xy)] += 1;
    words.Store(0, words.Load(0) + 1);
}
