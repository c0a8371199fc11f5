// RUN: -T lib_6_6 -fspv-target-env=universal1.5
static const int stride = 2;
static int counter = 3;

int advance() { return counter += stride; }
export int next() { return advance(); }
