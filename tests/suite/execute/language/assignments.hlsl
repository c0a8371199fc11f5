// EXPECT Out: 3 7 12 2 5 1.5 2 4
RWByteAddressBuffer Out;
void twice(inout uint x) { x *= 2; }
void halve(inout float x) { x /= 2; }
uint change(inout uint x) { x = 10; return 2; }

[numthreads(1, 1, 1)]
void main() {
  int i = 7;
  i *= 0.5;
  Out.Store(0, i);
  uint a, b;
  a = b = 7;
  Out.Store(4, a);
  a += change(a);
  Out.Store(8, a);
  b = 0;
  twice(++b);
  Out.Store(12, b);
  b = 11;
  halve(b);
  Out.Store(16, b);
  float4 v = 0;
  v.wzy.yx = float2(1.5, 2);
  Out.Store<float>(20, v.z);
  Out.Store<uint>(24, v.w);
  float2x2 m = 0;
  m._12_21 = float2(3, 4);
  Out.Store<uint>(28, m[1].x);
}
