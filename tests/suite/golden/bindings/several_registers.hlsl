// RUN: -T ps_6_0
Texture2D ForStage : register(ps_5_0, t3);
Texture2D First : register(vs, t4) : register(t9);
Texture2D Subscripted : register(t5[2]);

// The variables of a namespace belong to the `cbuffer` around it.
cbuffer Constants : register(b6) {
  float before : packoffset(c0) : packoffset(c3);
  namespace inner { float within : packoffset(c1); }
};

float4 main() : SV_Target {
  return ForStage[uint2(0, 0)] + First[uint2(0, 0)] + Subscripted[uint2(0, 0)] + before + inner::within;
}
// CHECK-NOT: Globals
// CHECK-DAG: OpDecorate %ForStage Binding 3
// CHECK-DAG: OpDecorate %First Binding 4
// CHECK-DAG: OpDecorate %Subscripted Binding 5
// CHECK-DAG: OpMemberDecorate %type_Constants 0 Offset 0
// CHECK-DAG: OpMemberDecorate %type_Constants 1 Offset 16
