// RUN: -HV 202x
// EXPECT Out: 1 2 3 4 1
// EXPECT Out: 2 4 4 1
#include "results.hlsli"
struct Cell { uint value; };
groupshared uint word, words[2];
groupshared Cell cell, cells[2];
uint changed(groupshared uint x) { return 1; }
uint changed(inout uint x) { return 2; }
uint read(groupshared uint x) { return 3; }
uint read(uint x) { return 4; }
uint handed_on(groupshared uint x) { return changed(x); }

[numthreads(1, 1, 1)]
void main() {
  uint local = 0;
  put(uint4(changed(word), changed(local), read(cell.value), read(local)));
  put(handed_on(word));
  // As in DXC, an element picks the other overload, if there is one.
  put(uint4(changed(words[0]), read(words[1]), read(cells[1].value), handed_on(words[1])));
}
