// RUN(OLD): -T ps_6_0
// RUN(NEW): -T ps_6_0 -fspv-target-env=vulkan1.3
float4 main(float4 colour : COLOR) : SV_Target { return colour; }
// OLD: ; Version: 1.0
// NEW: ; Version: 1.6
// CHECK: OpEntryPoint Fragment
// CHECK: [[VALUE:%\w+]] = OpLoad %v4float
// CHECK-NEXT: OpStore {{%\w+}} [[VALUE]]
