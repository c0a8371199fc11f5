// An intrinsic whose arguments are all literals gives a literal, and none of them loses its value.
// RUN: -enable-16bit-types
// BUFFER Out: 0*42
// BUFFER In: 1 0
// EXPECT Out: 7 4000000000 0x90000000 0 2 0 4 0 1 4294967296.0 3000000000.0
// EXPECT Out: 0 5 0x80000000 0x80000000 0 1
// EXPECT Out: 1 1 35 1 31 28 0x80000000
// EXPECT Out: 0x667f3bcd 0x3ff6a09e 0x9999999a 0x3fc99999 0x9999999a 0x3fb99999 ~0.479 300.0
// EXPECT Out: 2 2 2 1 0xfffffff0 0xfffffff0 0x9999999a 0x3fd99999 0 0
#include "results.hlsli"
RWByteAddressBuffer In : register(u1);

uint width(half x) { return 2; }
uint width(float x) { return 4; }
uint width(int16_t x) { return 2; }
uint width(int x) { return 4; }
uint wide(half x) { return 0; }
uint wide(double x) { return 1; }

[numthreads(1, 1, 1)]
void main() {
  bool yes = In.Load(0);
  put((uint)min(0xF0000000, 7));
  put((uint)max(1, 4000000000));
  put((uint)clamp(0xA0000000, 1, 0x90000000));
  put((uint64_t)max(0x200000000, 5));
  put((int64_t)abs(-0x400000000));
  put((uint64_t)mad(0x10000, 0x10000, 0));
  put((float)max(0x100000000, 1));
  put((float)max(yes ? 3000000000 : 1, 2));

  put((uint64_t)select(yes, 0x500000000, 1));
  put((uint)select(yes, 0x80000000, -1));
  put((uint)max(min(0x80000000, 0xFFFFFFFF), 0));
  put((uint64_t)(max(1, 0) << 32));

  // Where the result has another type, the literal is unsigned if it can be, and as wide as it must be.
  put(sign(3000000000));
  put(countbits(0x100000000));
  put(firstbithigh(0x800000000));
  put((uint)any(0x100000000));
  put(firstbithigh(~0));
  put(countbits(~0xF0000000));
  put(asuint(0x80000000));

  put((double)sqrt(2.0));
  put((double)max(0.1, 0.2));
  put((double)select(yes, 0.1, 0.2));
  double angle = sin(yes ? 0.5 : 1.0);
  put((float)angle);
  half root = sqrt(90000.0);
  put((float)root);

  half h = In.Load(0);
  int16_t s = In.Load(0);
  put(width(h * sqrt(2.0)));
  put(width(h + select(yes, 1.0, 2.0)));
  put(width(s * max(1, 2)));
  put(wide(sqrt(2.0)));

  In.Store(4, 0);
  In.InterlockedMax(4, ~15);
  put(In.Load(4));
  In.InterlockedMax(4, 42);
  put(In.Load(4));
  In.Store(4, 0);

  double scaled = ldexp(0.1, 2.0);
  put(scaled);
}
