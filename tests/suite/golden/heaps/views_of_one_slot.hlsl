// The arrays of an emulated heap share a binding, and so their memory.
// CHECK-COUNT-2: OpDecorate %ResourceDescriptorHeap{{\w*}} Aliased
[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> numbers = ResourceDescriptorHeap[0];
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
    numbers[0] = 1;
    bytes.Store(4, bytes.Load(0));
}
