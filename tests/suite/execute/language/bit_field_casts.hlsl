// A brace list fills each bit-field, but a cast sees the integer that holds them, as in DXC.
// BUFFER In: 0x4321
// EXPECT Out: 0x321 1 0x32 0x4321 0xffffffff 7
// EXPECT Out: 0x321 0x321 9 801 801 1 5
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;
struct Packed { uint low : 4; uint high : 8; };
struct Two { Packed packed; uint whole; };
struct Floats { float x, y; };
struct Plain { uint low; uint high; };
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

  // Where the result has no bit-fields, each one gives the whole integer.
  two.packed = listed;
  two.whole = 9;
  uint3 each = (uint3)two;
  Floats floats = (Floats)listed;
  Out[6] = each.x, Out[7] = each.y, Out[8] = each.z, Out[9] = floats.x, Out[10] = floats.y;
  // Structs with fields of the same types are cast field by field.
  Plain plain = {In[0], 5};
  Packed like = (Packed)plain;
  Out[11] = like.low, Out[12] = like.high;
}
