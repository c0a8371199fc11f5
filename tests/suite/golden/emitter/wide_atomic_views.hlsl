// A 64-bit atomic sees a byte buffer through a second variable, so the two alias.
// CHECK: OpDecorate %Bytes Aliased
// CHECK: OpDecorate %Bytes_0 Aliased
RWByteAddressBuffer Bytes;

[numthreads(1, 1, 1)]
void main() {
    Bytes.InterlockedAdd64(0, 1);
    Bytes.Store(8, Bytes.Load(0));
}
