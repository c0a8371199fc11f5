// RUN: -T ps_6_1
uint main(nointerpolation bool2 flags : FLAGS) : SV_Target { return GetAttributeAtVertex(flags, 2).y; }
// CHECK: %in_var_FLAGS = OpVariable %_ptr_Input__arr_v2uint_uint_3 Input
// CHECK: [[PLACE:%\w+]] = OpAccessChain {{%\w+}} %in_var_FLAGS %{{u?int}}_2
// CHECK: [[WORDS:%\w+]] = OpLoad %v2uint [[PLACE]]
// CHECK: OpINotEqual %v2bool [[WORDS]]
