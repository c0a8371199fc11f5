// EXPECT Out: 1 1 1 1 1 4 8
#include "results.hlsli"

// A constant index may be out of range where no path leads.
#define COUNT 2
static const int Table[COUNT] = {1, 2};

int afterReturn() {
  if (COUNT < 3) { return Table[0]; }
  return Table[2];
}

int inSwitch() {
  switch (COUNT) {
    case 3: return Table[2];
    case 2: break;
    default: return Table[3];
  }
  return Table[0];
}

int inLoops() {
  while (COUNT > 2) return Table[2];
  for (int i = 0; i < 2; ++i) {
    if (COUNT == 2) continue;
    return Table[2];
  }
  return Table[0];
}

int halfConstant(bool wanted) {
  if (wanted && COUNT > 2) return Table[2];
  if (wanted || COUNT == 2) return Table[0];
  return Table[2];
}

int afterBothArms(bool first) {
  if (first) return Table[0]; else return Table[1];
  return Table[2];
}

[numthreads(1, 1, 1)]
void main() {
  put(afterReturn());
  put(inSwitch());
  put(inLoops());
  put(halfConstant(true));
  put(afterBothArms(true));
  put(sizeof(Table[2]));
  put(sizeof(int[(1, COUNT)]));
}
