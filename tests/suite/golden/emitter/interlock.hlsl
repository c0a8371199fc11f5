// The critical section is entered once, outside the control flow that holds the accesses.
// RUN: -T ps_6_6
RasterizerOrderedTexture2D<float> layers;

void main(float4 position : SV_Position) {
    if (position.z > 0.5) layers[uint2(position.xy)] += 1;
}
// CHECK: OpExecutionMode %main PixelInterlockOrderedEXT
// CHECK: OpBeginInvocationInterlockEXT
// CHECK-NEXT: OpSelectionMerge [[MERGE:%\w+]]
// CHECK: OpImageWrite
// CHECK: [[MERGE]] = OpLabel
// CHECK-NEXT: OpEndInvocationInterlockEXT
