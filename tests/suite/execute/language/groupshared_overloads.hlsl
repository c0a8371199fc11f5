// RUN: -HV 202x
// EXPECT Out: 1 2 3 4 1
#include "results.hlsli"
groupshared uint cells[2];
uint changed(groupshared uint x) { return 1; }
uint changed(inout uint x) { return 2; }
uint read(groupshared uint x) { return 3; }
uint read(uint x) { return 4; }
uint handed_on(groupshared uint x) { return changed(x); }

[numthreads(1, 1, 1)]
void main() {
  uint local = 0;
  put(uint4(changed(cells[0]), changed(local), read(cells[1]), read(local)));
  put(handed_on(cells[1]));
}
