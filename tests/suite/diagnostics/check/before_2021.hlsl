// RUN: -HV 2018
struct Bits { uint low : 4; };

[numthreads(1, 1, 1)]
void main() {}
