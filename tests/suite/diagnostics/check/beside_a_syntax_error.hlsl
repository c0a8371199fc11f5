// A broken statement silences the names that it may have declared in its block, and no others.
float first() {
  float early = beforeIt;
  if (early > 0) {
    float lost = 1 2;
    return lost + inItsBlock;
  }
  return lost;
}

[numthreads(1, 1, 1)]
void main() { first(inAnotherFunction); }
