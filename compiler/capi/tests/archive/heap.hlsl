[numthreads(1, 1, 1)]
void main() {
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
    bytes.Store(0, 1);
}
