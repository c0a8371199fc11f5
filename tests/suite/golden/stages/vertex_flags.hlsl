// RUN: -T vs_6_0 -fvk-invert-y -fvk-support-nonzero-base-vertex
float4 main(uint id : SV_VertexID) : SV_Position { return float4(0, id, 0, 1); }
// CHECK-DAG: BuiltIn VertexIndex
// CHECK-DAG: BuiltIn BaseVertex
// CHECK: [[ID:%\w+]] = OpISub %uint
// CHECK: [[Y:%\w+]] = OpConvertUToF %float [[ID]]
// CHECK: OpFNegate %float [[Y]]
