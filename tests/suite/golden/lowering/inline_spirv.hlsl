// CHECK-DAG: OpCapability ShaderClockKHR
// CHECK-DAG: OpExtension "SPV_KHR_shader_clock"
// CHECK: OpDecorate %kept RelaxedPrecision
// CHECK: OpReadClockKHR %v2uint %uint_3
// CHECK: OpExtInst %float {{%\w+}} Sin
// CHECK: OpStore {{%\w+}} {{%\w+}} Volatile
RWStructuredBuffer<float> Data;
[[vk::ext_capability(5055), vk::ext_extension("SPV_KHR_shader_clock"), vk::ext_instruction(5056)]]
uint2 clock(uint scope);
[[vk::ext_instruction(13, "GLSL.std.450")]] float sine(float x);
[[vk::ext_instruction(62)]]
void store([[vk::ext_reference]] float place, float value, [[vk::ext_literal]] uint access);

[numthreads(1, 1, 1)]
void main() {
    [[vk::ext_decorate(0)]] float kept = clock(3).x;
    store(Data[0], sine(kept), 1);
}
