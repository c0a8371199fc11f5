// RUN(MAPPED): -fvk-bind-register t3 1 7 2 -fvk-bind-register u0 0 8 2 -fvk-bind-globals 9 2
// RUN(AUTO): -DAUTO -auto-binding-space 5 -fvk-auto-shift-bindings -fvk-u-shift 20 5 -fvk-b-shift 30 all
#ifdef AUTO
Buffer<uint> input;
RWBuffer<uint> output;
#else
Buffer<uint> input : register(t3, space1);
RWBuffer<uint> output : register(u0);
#endif
uint index;

[numthreads(1, 1, 1)]
void main() { output[0] = input[index]; }
// MAPPED-DAG: OpDecorate %input DescriptorSet 2
// MAPPED-DAG: OpDecorate %input Binding 7
// MAPPED-DAG: OpDecorate %output Binding 8
// MAPPED-DAG: OpDecorate %_Globals Binding 9
// AUTO-DAG: OpDecorate %input DescriptorSet 5
// AUTO-DAG: OpDecorate %input Binding 0
// AUTO-DAG: OpDecorate %output Binding 20
// AUTO-DAG: OpDecorate %_Globals Binding 30
