// A tbuffer has the storage rule, except under Direct3D's rules.
// RUN(STORAGE):
// RUN(REGISTERS): -fvk-use-dx-layout
// STORAGE: ArrayStride 4
// STORAGE: 1 Offset 8
// REGISTERS: ArrayStride 16
// REGISTERS: 1 Offset 20
tbuffer Table { float pair[2]; float after; };
RWBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = pair[1] + after; }
