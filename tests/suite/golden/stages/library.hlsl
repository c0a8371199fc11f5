// Each entry point has its own locations and modes, and only the pixel shader's built-in is flat.
// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
void at_most() { vk::ext_execution_mode(/* DepthLess */ 15); }

[shader("vertex")]
float4 vertex(float4 first : FIRST) : SV_Position { return first * WaveGetLaneCount(); }

[shader("pixel")]
float pixel(float other : OTHER) : SV_Depth {
    at_most();
    return other * WaveGetLaneCount();
}
// CHECK-NOT: OpExecutionMode %vertex
// CHECK: OpExecutionMode %pixel DepthLess
// CHECK-NOT: OpExecutionMode %vertex
// CHECK-DAG: OpDecorate %in_var_FIRST Location 0
// CHECK-DAG: OpDecorate %in_var_OTHER Location 0
// CHECK-DAG: Flat
