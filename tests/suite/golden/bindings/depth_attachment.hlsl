// RUN: -T ps_6_0
SubpassInput<float> Depth;

float main() : SV_Target { return Depth.SubpassLoad(); }
// CHECK-NOT: InputAttachmentIndex
// CHECK: OpTypeImage %float SubpassData
