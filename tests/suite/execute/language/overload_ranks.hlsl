// EXPECT Out: 1 2 1  3 6
#include "results.hlsli"

// An `out` parameter takes no value that cannot be written.
int take(int x) { return 1; }
int take(out float x) { x = 0; return 2; }

// A copy of a base costs nothing, but passing it in place costs more than converting a scalar.
struct Base { int x; };
struct Derived : Base { int y; };
int slice(Base b, float x) { return 3; }
int slice(Derived d, int x) { return 4; }
int change(inout Base b, float x) { return 5; }
int change(inout Derived d, int x) { return 6; }

[numthreads(1, 1, 1)]
void main() {
  float x = 0;
  put(take(1.5f));
  put(take(x));
  put(take(x + 1));
  Derived derived = (Derived)0;
  put(slice(derived, x));
  put(change(derived, x));
}
