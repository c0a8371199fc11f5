// Before SPIR-V 1.4 the NV extension is used: its indices are flat, and its payload is a variable a field.
// RUN: -T ms_6_5 -fvk-invert-y
struct Payload { float scale; float4 offset; };
struct Corner { float4 position : SV_Position; };

[outputtopology("line")]
[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex, in payload Payload data, out vertices Corner corners[4],
          out indices uint2 lines[2]) {
    SetMeshOutputCounts(4, 2);
    corners[id].position.y = data.offset.y;
    lines[id].y = 3;
}
// CHECK: OpEntryPoint MeshNV
// CHECK-DAG: OpDecorate [[LINES:%\w+]] BuiltIn PrimitiveIndicesNV
// CHECK-DAG: PerTaskNV
// CHECK-DAG: Offset 16
// CHECK: OpFNegate
// CHECK: [[FIRST:%\w+]] = OpIMul %uint {{%\w+}} %uint_2
// CHECK-NEXT: [[INDEX:%\w+]] = OpIAdd %uint [[FIRST]] %uint_1
// CHECK-NEXT: OpAccessChain {{%\w+}} [[LINES]] [[INDEX]]
