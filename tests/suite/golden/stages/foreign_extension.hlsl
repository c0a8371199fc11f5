// Beside an extension or an instruction set that might give them a meaning, unused things stay.
// RUN(GONE): -T ps_6_0
// RUN(KEPT): -T ps_6_0 -D EXTENSION
// RUN(KEPT): -T ps_6_0 -D INSTRUCTION_SET
// GONE-NOT: in_var_UV
// GONE-NOT: Unused
// KEPT: OpEntryPoint Fragment %main "main" {{.*}}%in_var_UV
// KEPT: OpDecorate %Unused Binding 0
Texture2D<float4> Unused;
[[vk::ext_instruction(1, "NonSemantic.Profiler")]] void mark();

#ifdef EXTENSION
[[vk::ext_extension("profiler")]]
#endif
float4 main(float2 uv : UV) : SV_Target {
#ifdef INSTRUCTION_SET
    mark();
#endif
    return 1;
}
