// Each copy has a description of its own, and only `DebugSource` names files.
// RUN: -T ps_6_6 -fspv-debug=vulkan-with-source
// CHECK: OpSource HLSL 660{{$}}
// CHECK: [[NAME:%\w+]] = OpString "fetch"
// CHECK: [[FIRST:%\w+]] = OpExtInst {{.*}} DebugFunction [[NAME]]
// CHECK: DebugLocalVariable {{.*}} [[FIRST]]
// CHECK: [[SECOND:%\w+]] = OpExtInst {{.*}} DebugFunction [[NAME]]
// CHECK: DebugLocalVariable {{.*}} [[SECOND]]
// CHECK: DebugFunctionDefinition [[FIRST]]
// CHECK: DebugFunctionDefinition [[SECOND]]
Texture2D first, second;
[noinline] float4 fetch(Texture2D image, uint2 at) { return image[at]; }
float4 main(uint2 at : AT) : SV_Target { return fetch(first, at) + fetch(second, at); }
