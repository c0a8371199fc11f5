// RUN: -T ps_6_1
struct Inputs { nointerpolation float3 color : COLOR; float3 weights : SV_Barycentrics; };

float2 at(nointerpolation float3 color, uint vertex) { return GetAttributeAtVertex(color.zx, vertex); }

float2 main(Inputs inputs) : SV_Target { return at(inputs.color, 2) * inputs.weights.x + inputs.color.y; }
// CHECK: OpDecorate %in_var_COLOR PerVertexKHR
// CHECK: %in_var_COLOR = OpVariable %_ptr_Input__arr_v3float_uint_3 Input
// CHECK-DAG: OpAccessChain {{%\w+}} %in_var_COLOR %{{u?int}}_0
// CHECK-DAG: OpAccessChain {{%\w+}} %in_var_COLOR %{{u?int}}_2
