// RUN: -enable-16bit-types
// BUFFER Out: 0*26
// BUFFER In: 0 0x80000000  0x00500000 0  0x30 0x6  0 0
// EXPECT Out: 63 22 34 -1  63 20 4 -1  62 22 34 -1  62 22 34 -1
// EXPECT Out: 15 5 -1  15 4 -1  14 5 -1  -1
#include "results.hlsli"
ByteAddressBuffer In : register(t1);

[numthreads(1, 1, 1)]
void main() {
  uint64_t4 wide = In.Load<uint64_t4>(0);
  put(firstbithigh(wide));
  put(firstbitlow(wide));
  put(firstbithigh((int64_t4)wide));
  put(firstbithigh(~(int64_t4)wide));

  uint16_t3 narrow = uint16_t3(In.Load(4) >> 16, In.Load(16), In.Load(0));
  put(firstbithigh(narrow));
  put(firstbitlow((int16_t3)narrow));
  put(firstbithigh((int16_t3)narrow));
  put(firstbithigh(~(int16_t)narrow.z));
}
