// Structs have the storage rule's offsets. Arrays of vectors are packed, and matrices go by columns.
// BUFFER Bytes: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// EXPECT Out: 3 4 2 1 4
struct Padded { uint3 v; };
struct Mixed { uint first; uint4 second; };
ByteAddressBuffer Bytes;
RWStructuredBuffer<uint> Out;
typedef uint3 Vectors[2];
typedef Padded Structs[2];

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Bytes.Load<Vectors>(0)[1].x;
    Out[1] = Bytes.Load<Structs>(0)[1].v.x;
    uint2x2 m = Bytes.Load<uint2x2>(0);
    Out[2] = m._12; Out[3] = m._21;
    Out[4] = Bytes.Load<Mixed>(0).second.x;
}
