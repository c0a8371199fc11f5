// Vulkan leaves OpSRem of a negative number undefined. lavapipe computes it as C does, so no run shows the fault.
RWStructuredBuffer<int2> pairs;
[numthreads(1, 1, 1)]
void main() { pairs[0] %= pairs[1]; }
// CHECK-NOT: OpSRem
// CHECK: [[QUOTIENT:%\w+]] = OpSDiv %v2int [[A:%\w+]] [[B:%\w+]]
// CHECK-NEXT: [[WHOLE:%\w+]] = OpIMul %v2int [[QUOTIENT]] [[B]]
// CHECK-NEXT: OpISub %v2int [[A]] [[WHOLE]]
