// In a pixel shader, the integer built-in that an intrinsic reads must be `Flat`.
// RUN: -T ps_6_0 -fspv-target-env=vulkan1.1 -fprint-ir=combined-samplers
// RUN: -T ps_6_0 -fspv-target-env=vulkan1.1 -fprint-ir=built-ins
uint main() : SV_Target { return WaveGetLaneIndex(); }
