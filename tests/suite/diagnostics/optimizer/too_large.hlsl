// Each level has sixteen times the code of the one below.
RWStructuredBuffer<uint> Out;

#define FOUR(x) x x x x
void level0() { Out[0] = 1; }
void level1() { FOUR(FOUR(level0();)) }
void level2() { FOUR(FOUR(level1();)) }
void level3() { FOUR(FOUR(level2();)) }
void level4() { FOUR(FOUR(level3();)) }
void level5() { FOUR(FOUR(level4();)) }
void level6() { FOUR(FOUR(level5();)) }

[numthreads(1, 1, 1)]
void main() { level6(); }
