// EXPECT Out: 1 2 1  4
#include "results.hlsli"

// An `out` parameter takes no value that cannot be written.
int take(int x) { return 1; }
int take(out float x) { x = 0; return 2; }

// Leaving the fields of a derived struct behind costs more than converting a scalar.
struct Base { int x; };
struct Derived : Base { int y; };
int slice(Base b, float x) { return 3; }
int slice(Derived d, int x) { return 4; }

[numthreads(1, 1, 1)]
void main() {
  float x = 0;
  put(take(1.5f));
  put(take(x));
  put(take(x + 1));
  put(slice((Derived)0, x));
}
