// EXPECT Out: 1 2 3 3 1 2 10 11 20 21 30 31 5 7 41 42
RWStructuredBuffer<uint> Out;

uint kind(int) { return 1; }
uint kind(uint) { return 2; }
uint kind(float) { return 3; }
uint width(float2) { return 10; }
uint width(float4) { return 11; }
struct Base { uint x; };
struct Derived : Base { uint y; };
struct Further : Derived {};
uint depth(Base) { return 20; }
uint depth(Derived) { return 21; }
template <typename T> uint generic(T) { return 30; }
uint generic(uint) { return 31; }
uint scaled(uint x, uint by = 1);
uint scaled(uint x, uint by) { return x * by; }
// As in DXC, an intrinsic that fits wins.
int abs(int x) { return 0; }
namespace geometry {
struct Point { uint x; };
uint tag(Point) { return 41; }
}
uint abs(Base) { return 42; }

[numthreads(1, 1, 1)]
void main() {
  Base base = {0};
  Further further = (Further)0;
  geometry::Point spot = {0};
  uint results[] = {kind(1), kind(1u), kind(1.0), kind(half(1)), kind(min16int(1)), kind(min16uint(1)),
                    width(float3(1, 2, 3).xy), width(float4(1, 2, 3, 4)), depth(base), depth(further),
                    generic(1.0f), generic(1u), scaled(5), abs(-7), tag(spot), abs(base)};
  for (uint i = 0; i < 16; i++) Out[i] = results[i];
}
