// `mad` is never contracted, and says nothing about its operands.
// RUN: -T vs_6_6
// CHECK: OpDecorate [[MAD:%\w+]] NoContraction
// CHECK-NOT: NoContraction
// CHECK: [[MAD]] = OpExtInst {{.*}} Fma
float4 main(float4 a : A, float4 b : B) : SV_Position { return mad(a + b, a, b); }
