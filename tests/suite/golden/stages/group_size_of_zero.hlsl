// A default of 0 leaves the size to the host. The mode that the built-in overrides may not say 0.
// CHECK: OpExecutionMode %main LocalSize 1 2 1
// CHECK: BuiltIn WorkgroupSize
// CHECK: %width = OpSpecConstant %uint 0
[[vk::constant_id(0)]] const uint width = 0;

[numthreads(width, 2, 1)]
void main() {}
