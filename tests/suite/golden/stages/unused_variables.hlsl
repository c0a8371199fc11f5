// An unused input keeps its location but leaves the module. Outputs always stay.
// RUN(TRIMMED): -T vs_6_0
// RUN(WHOLE): -T vs_6_0 -fspv-preserve-interface -fspv-reflect
float4 main(float4 unused : A, float4 used : B1, out float never : C) : SV_Position { return used; }
// TRIMMED-NOT: in_var_A
// CHECK-DAG: OpDecorate %in_var_B1 Location 1
// CHECK-DAG: OpDecorate %out_var_C Location 0
// WHOLE-DAG: OpDecorate %in_var_A Location 0
// WHOLE-DAG: OpDecorateString %in_var_B1 UserSemantic "B1"
// TRIMMED-NOT: in_var_A
