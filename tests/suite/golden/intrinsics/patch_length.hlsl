// RUN: -T ds_6_6
[domain("quad")]
float4 main(OutputPatch<float4, 5> patch : CORNER) : SV_Position { return patch.Length; }
// CHECK: OpConstant %float 5
