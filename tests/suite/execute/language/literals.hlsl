// A literal without a suffix takes its type from its context, and literals combine in 64 bits.
// BUFFER In: 1 5
// EXPECT Out: 2 1 0xfffffffe 1 0 2.5 32 0 1 256 0 3 1 0x3c00
// RUN: -enable-16bit-types
StructuredBuffer<uint> In;
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() {
  bool yes = In[0];
  uint five = In[1];
  Out.Store(0, (4000000000 + 4000000000) / 4000000000);
  Out.Store(4, 0.1 + 0.2 > 0.3);
  Out.Store(8, uint((yes ? -4 : 2) / 2));
  Out.Store(12, (yes ? 3000000000 : 1) > 2);
  Out.Store(16, five > -1);
  Out.Store<float>(20, five * 0.5);
  Out.Store(24, 1 << five);
  Out.Store<uint2>(28, uint2(0, uint64_t(yes ? 1ull << 32 : 0) >> 32));
  Out.Store(36, 1ul << 40);
  Out.Store(40, uint16_t(65535) + uint16_t(yes) * 1);
  Out.Store<uint>(44, (yes ? 1 : 2) * 3.5);
  Out.Store(48, sizeof(1.5h) == 2);
  Out.Store(52, asuint16(half(yes) * 1.0));
}
