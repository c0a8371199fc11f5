static const int Table[2] = {1, 2};

int afterOneArm(bool first) {
  if (first) return 0;
  return Table[2];
}

int afterLoop() {
  for (int i = 0; i < 2; ++i) break;
  return Table[3];
}

int inSwitch(int x) {
  switch (x) {
    case 0: return 0;
    case 1: return Table[4];
  }
  switch (2) {
    case 2: ++x;
    case 3: return Table[5];
  }
  return 0;
}

[numthreads(1, 1, 1)]
void main() {}
