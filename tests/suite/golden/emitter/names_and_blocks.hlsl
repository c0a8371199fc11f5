// RUN(OLD): -T ps_6_0 -fspv-reflect
// RUN(NEW): -T ps_6_0 -fspv-reflect -fspv-target-env=vulkan1.2
struct Light { float4 colour; };
cbuffer Frame { float exposure; };
ConstantBuffer<Light> sun;
StructuredBuffer<float4> tints;
AppendStructuredBuffer<Light> log;

float4 main() : SV_Target {
    Light light = { sun.colour * exposure };
    log.Append(light);
    return tints[0];
}
// OLD: OpExtension "SPV_GOOGLE_hlsl_functionality1"
// CHECK-DAG: OpName %type_Frame "type.Frame"
// CHECK-DAG: OpMemberName %type_Frame 0 "exposure"
// CHECK-DAG: "type.ConstantBuffer.Light"
// CHECK-DAG: "type.StructuredBuffer.v4float"
// CHECK-DAG: OpName %counter_var_log "counter.var.log"
// CHECK-DAG: OpMemberName %type_ACSBuffer_counter 0 "counter"
// CHECK-DAG: OpDecorateString %Frame UserTypeGOOGLE "cbuffer"
// CHECK-DAG: OpDecorateString %tints UserTypeGOOGLE "structuredbuffer:<float4>"
// CHECK-DAG: OpDecorateId %log CounterBuffer %counter_var_log
// OLD: %tints = OpVariable {{%\w+}} Uniform
// NEW: %tints = OpVariable {{%\w+}} StorageBuffer
