// EXPECT Out: 4 0x21  12 1 0 2  8 1 2  1 0 0 2
#include "results.hlsli"

struct Joined { uint a : 4; uint : 0; uint b : 4; };
struct Alone { uint a; int : 0; uint b; };
struct AfterFull { uint a : 32; uint : 0; uint b : 4; };
struct Wide { uint64_t a : 64; uint64_t : 0; int : 0; int b : 4; };

[numthreads(1, 1, 1)]
void main() {
  Joined joined = {1, 15, 2};
  put(sizeof(joined));
  put((uint)joined);

  Alone alone = {1, 0, 2};
  put(sizeof(alone));
  put(alone);

  AfterFull full = {1, 15, 2};
  int leaves[3] = {full};
  put(sizeof(full));
  put(leaves[0]);
  put(leaves[2]);

  Wide wide = {1, 15, 15, 2};
  put(int4(wide));
}
