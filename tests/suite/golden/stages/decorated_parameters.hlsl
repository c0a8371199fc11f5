// RUN: -T ps_6_0
// RUN: -T ps_6_0 -O0
float4 main([[vk::ext_decorate(13)]] float4 color : COLOR) : SV_Target { return color; }
// CHECK: OpDecorate %in_var_COLOR NoPerspective
// CHECK-NOT: NoPerspective
