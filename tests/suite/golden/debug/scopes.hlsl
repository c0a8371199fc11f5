// RUN: -fspv-debug=vulkan
// RUN: -fspv-debug=rich
RWStructuredBuffer<float> Data;
struct Light { float3 colour; float power; };
float shade(Light light) {
    return light.colour.x * light.power;
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < Data[9]; i++) {
        Light lamp = { Data[i].xxx, Data[8] };
#line 500 "elsewhere.hlsl"
        Data[i] = shade(lamp);
    }
}
// CHECK: OpExtension "SPV_KHR_non_semantic_info"
// CHECK: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// CHECK-DAG: [[MAIN_NAME:%\d+]] = OpString "main"
// CHECK-DAG: [[SHADE_NAME:%\d+]] = OpString "shade"
// CHECK-DAG: [[LIGHT_NAME:%\d+]] = OpString "light"
// CHECK-DAG: [[POWER_NAME:%\d+]] = OpString "power"
// CHECK-DAG: [[OTHER_NAME:%\d+]] = OpString "elsewhere.hlsl"
// CHECK: DebugCompilationUnit
// CHECK: DebugEntryPoint
// CHECK: DebugTypeMember [[POWER_NAME]] {{%\w+ %\w+}} %uint_4 {{%\w+}} %uint_96 %uint_32
// CHECK: [[TYPE:%\d+]] = {{.*}} DebugTypeComposite
// CHECK: [[SHADE:%\d+]] = {{.*}} DebugFunction [[SHADE_NAME]] {{%\w+ %\w+}} %uint_5
// CHECK: [[LIGHT:%\d+]] = {{.*}} DebugLocalVariable [[LIGHT_NAME]] [[TYPE]] {{.*}} [[SHADE]] %uint_4 %uint_1
// CHECK: [[OTHER:%\d+]] = {{.*}} DebugSource [[OTHER_NAME]]
// CHECK: [[CALL:%\d+]] = {{.*}} DebugInlinedAt %uint_500
// CHECK: DebugFunctionDefinition {{%\d+}} %main
// CHECK: DebugScope [[SHADE]] [[CALL]]
// CHECK: DebugDeclare [[LIGHT]] [[COPY:%\d+]]
// CHECK: OpStore [[COPY]]
// CHECK: DebugLine {{%\d+}} %uint_6 %uint_6
// CHECK: OpFMul
// CHECK: DebugLine [[OTHER]] %uint_500
