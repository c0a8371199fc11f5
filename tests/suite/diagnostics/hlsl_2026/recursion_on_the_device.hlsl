// RUN: -HV 202x
constexpr uint factorial(uint n) { return n < 2 ? 1 : n * factorial(n - 1); }
RWBuffer<uint> values;
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { values[factorial(3)] = factorial(id); }
