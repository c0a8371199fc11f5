// A large array that is read before a store and indexed after it is copied by a loop.
// RUN: -fprint-ir=non-uniform
// RUN: -fprint-ir=copies
struct Large { uint words[2000]; };
RWByteAddressBuffer Bytes;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Large copy = Bytes.Load<Large>(0);
    Bytes.Store(0, 1);
    Bytes.Store(4, copy.words[id]);
}
