// RUN(ALL): -Zi -fspv-target-env=vulkan1.1
// RUN(FILE): -fspv-debug=file
// RUN(NONE):
RWStructuredBuffer<float> Data;
float twice(float x) {
    return x + x;
}

[numthreads(1, 1, 1)]
void main() {
#line 500 "elsewhere.hlsl"
    Data[0] = sin(twice(Data[1]));
}
// The embedded text holds these lines too, so each pattern has a part that does not match itself.
// ALL: [[FILE:%\d+]] = OpString "{{.*}}lines.hlsl"
// ALL: OpSource HLSL 660 [[FILE]] "// RUN
// ALL: OpModuleProcessed "hlslc {{\d}}
// ALL-NEXT: OpModuleProcessed "{{.*}}-Zi
// ALL: OpLine [[FILE]] 6 {{\d+}}
// ALL-NEXT: OpFAdd
// ALL-NEXT: OpLine [[FILE]] 12 {{\d+}}
// ALL-NEXT: Sin
// FILE: OpSource HLSL 660 {{%\d+}}
// FILE-NEXT: OpName
// FILE-NOT: OpLine
// NONE-NOT: OpString
// NONE-NOT: OpLine
