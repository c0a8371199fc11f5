// Each argument is checked once, though the name might have been a function of the shader's.
// RUN: -T cs_6_10
#define CAST4(x) BuiltInTrianglePositions(BuiltInTrianglePositions(BuiltInTrianglePositions(BuiltInTrianglePositions(x))))
#define CAST16(x) CAST4(CAST4(CAST4(CAST4(x))))
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = CAST16(CAST16(CAST16(7))).p1.y; }
// CHECK: OpStore {{%\w+}} %float_7
