// An index that leaves an array of descriptors or a heap is reported where it is used.
// RUN: -fsanitize=bounds
// FORMS: emulated native
// BUFFER In: 1 2 1000
// BUFFER Pair: 10 | 20
// BUFFER Image {Kind: Texture2D, Format: Float32, Channels: 1, OutputProps: {Width: 1}}: 3.0
// SAMPLER Point
// EXPECT Out: 20 0 20 0 0 3 0 0
[[vk::binding(0)]] StructuredBuffer<uint> In;
[[vk::binding(1)]] StructuredBuffer<uint> Pair[2];
[[vk::binding(5)]] RWStructuredBuffer<uint> Out;

uint sample(uint image, uint filter) {
    Texture2D<float> texture = ResourceDescriptorHeap[image];
    SamplerState state = SamplerDescriptorHeap[filter];
    return texture.SampleLevel(state, 0.5, 0);  // <- E0904
}

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0], two = In[1], far = In[2];
    Out[0] = Pair[one][0];
    Out[1] = Pair[two][0];  // <- E0904

    StructuredBuffer<uint> near = ResourceDescriptorHeap[two];
    StructuredBuffer<uint> past = ResourceDescriptorHeap[far];
    Out[2] = near[0];
    Out[3] = past[0];  // <- E0904
    Out[4] = far < 5 ? past[0] : 0;

    Out[5] = sample(3, 4);
    Out[6] = sample(far, 4);
    Out[7] = sample(3, far);
}
