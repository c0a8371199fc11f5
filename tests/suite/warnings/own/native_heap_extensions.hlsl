// RUN: -Wdxc-compat -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap
[numthreads(1, 1, 1)]
void main() {
    RWBuffer<uint> texels = ResourceDescriptorHeap[0];
    ByteAddressBuffer bytes = ResourceDescriptorHeap[1]; // <- W0305
    texels[0] = bytes.Load(0);
}
