// A member of a copy is read when the copy is made, not when the member is used.
// BUFFER Data: 1 2 3 4
// EXPECT Data: 1 20 3 4
// EXPECT Out: 2 20 4
struct Inner { uint a, b; };
struct Outer { Inner first, second; };
RWByteAddressBuffer Data;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    Outer before = Data.Load<Outer>(0);
    Data.Store(4, 20);
    Outer after = Data.Load<Outer>(0);
    Out[0] = before.first.b;
    Out[1] = after.first.b;
    if (before.first.a == 1) Out[2] = before.second.b;
}
