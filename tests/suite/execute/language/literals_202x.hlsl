// In HLSL 202x literals have the types that C gives them.
// EXPECT Out: 4 8 4 8 4 1 0
// RUN: -HV 202x
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = sizeof(1);
  Out[1] = sizeof(3000000000);
  Out[2] = sizeof(0xC0000000);
  Out[3] = sizeof(1l);
  Out[4] = sizeof(1.0);
  Out[5] = 0xFFFFFFFF > 0;
  Out[6] = 0xFFFFFFFF + 1;
}
