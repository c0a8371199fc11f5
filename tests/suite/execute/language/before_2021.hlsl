// Before HLSL 2021 `&&` and `?:` evaluate both sides by component, and a `for` variable outlives its loop.
// EXPECT Out: 2 3 1 0 10 21 5
// RUN: -HV 2018
RWStructuredBuffer<uint> Out;
static uint calls = 0;
bool called() { return ++calls; }
struct A { uint x; };
struct B { uint y; };

[numthreads(1, 1, 1)]
void main() {
  bool ignored = false && called();
  ignored = true ? true : called();
  Out[0] = calls;
  for (uint i = 0; i < 9; i++) {}
  for (uint i = 0; i < 3; i++) {}
  Out[1] = i;
  bool2 both = bool2(true, true) && uint2(4, 0);
  Out[2] = both.x;
  Out[3] = both.y;
  uint2 chosen = both ? uint2(10, 11) : uint2(20, 21);
  Out[4] = chosen.x;
  Out[5] = chosen.y;
  A a = {5};
  B b = a;
  Out[6] = b.y;
}
