// An index that leaves a bound or heap buffer is reported, and the access is skipped.
// RUN: -fsanitize=bounds
// RUN: -fsanitize=all
// FORMS: bound emulated native
// BUFFER In: 2 3 4
// BUFFER Bytes: 1 2 3
// EXPECT Bytes: 1 2 3
// BUFFER Texels {Kind: RWBuffer, Format: UInt32, Channels: 1}: 5 6
// EXPECT Texels: 5 6
// BUFFER Constants {Kind: ConstantBuffer}: 1 2 3 4  5 6 7 8
// EXPECT Out: 4 0 0  3 0 0 0  6 0 0  0
#include "forms.hlsli"
struct Rows { uint4 rows[2]; };
RESOURCE(0, In, StructuredBuffer<uint>);
RESOURCE(1, Bytes, RWByteAddressBuffer);
RESOURCE(2, Texels, RWBuffer<uint>);
RESOURCE(3, Constants, ConstantBuffer<Rows>);
RESOURCE(4, Out, RWStructuredBuffer<uint>);

[numthreads(1, 1, 1)]
void main() {
    uint two = In[0], three = In[1];
    Out[0] = In[two];
    Out[1] = In[three];  // <- E0904
    Out[2] = In.Load(7);  // <- E0904
    Out[11] = 9;  // <- E0904

    Out[3] = Bytes.Load(4 * two);
    Out[4] = Bytes.Load(4 * three);  // <- E0904
    Out[5] = Bytes.Load2(4 * two).x;  // <- E0904
    Bytes.Store2(4 * two, uint2(9, 9));  // <- E0904
    Bytes.Store(-4 * two, 9);  // <- E0904
    Bytes.InterlockedAdd(4 * three, 1, Out[6]);  // <- E0904

    Out[7] = Texels[two - 1];
    Out[8] = Texels[two];  // <- E0904
    Out[9] = Texels.Load(two);  // <- E0904
    Texels[two] = 9;  // <- E0904

    Out[10] = Constants.rows[two].x;  // <- E0904
}
