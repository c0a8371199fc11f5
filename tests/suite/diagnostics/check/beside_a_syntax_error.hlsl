// A broken statement silences the unknown names after it in its block, and no others.
float first() {
  float early = beforeIt;
  if (early > 0) {
    float lost = 1 +;
    return lost;
  }
  return afterItsBlock;
}

[numthreads(1, 1, 1)]
void main() { first(inAnotherFunction); }
