// RUN: -fspv-target-env=vulkan1.1
// RUN: -fspv-target-env=vulkan1.3
// CHECK-DAG: OpSpecConstantOp %int IMul %side %int_2
// CHECK-DAG: [[unsigned:%\w+]] = OpSpecConstantOp %uint IAdd %side %uint_0
// CHECK-DAG: OpSpecConstantOp %uint UDiv [[unsigned]] %uint_4
[[vk::constant_id(0)]] const int side = 8;
static const int width = side * 2;

[numthreads(width, side / 4u, 1)]
void main() {}
