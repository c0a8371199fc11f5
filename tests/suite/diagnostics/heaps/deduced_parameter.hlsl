template <typename Heap>
float4 first(Heap heap) { return 0; }

template <typename Image>
float4 corner(Image image) { return 0; }

RWBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = first(SamplerDescriptorHeap);
    Out[1] = corner(ResourceDescriptorHeap[0]);
    Out[2] = corner((Texture2D)ResourceDescriptorHeap[0]);
}
