// Without 16-bit types, `half` stays itself only beside a literal, a `bool` or another `half`.
// RUN: -no-warnings
// EXPECT Out: 1 1 1 1 2 2 2 2 3 3 2
#include "results.hlsli"
uint kind(half x) { return 1; }
uint kind(float x) { return 2; }
uint kind(double x) { return 3; }
uint apart(half x) { return 1; }
uint apart(double x) { return 3; }

[numthreads(1, 1, 1)]
void main() {
  half h = 1;
  int n = 2;
  put(uint4(kind(h * h), kind(h * 2), kind(h * 2.0), kind(h * true)));
  put(uint4(kind(h * n), kind((uint64_t)n * h), kind(h * (min16float)1), kind(n > 0 ? h : n)));
  put(uint3(kind(h * (double)1), apart(n), kind(max(h, n))));
}
