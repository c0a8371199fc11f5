// A brace list fills each bit-field, but a cast sees the integer that holds them, as in DXC.
// BUFFER In: 0x4321
// EXPECT Out: 0x321 1 0x32 0x4321 0xffffffff 7
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;
struct Packed { uint low : 4; uint high : 8; };
struct Two { Packed packed; uint whole; };
struct Signed { int value : 3; };

[numthreads(1, 1, 1)]
void main() {
  Packed listed = {1, 0x32};
  Out[0] = (uint)listed;
  Packed cast = (Packed)In[0];
  Out[1] = cast.low;
  Out[2] = cast.high;
  Two two = (Two)uint2(In[0], 7);
  Out[3] = ((uint2)two).x;
  Signed negative = {7};
  Out[4] = negative.value;
  Out[5] = two.whole;
}
