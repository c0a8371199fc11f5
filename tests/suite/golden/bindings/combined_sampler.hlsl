// RUN: -T ps_6_0
[[vk::combinedImageSampler]] Texture2D image : register(t1);
[[vk::combinedImageSampler]] SamplerState own : register(s1);
SamplerState other : register(s2);

float4 main(float2 uv : UV) : SV_Target { return image.Sample(own, uv) + image.Sample(other, uv); }
// CHECK-NOT: %own
// CHECK: [[WHOLE:%\w+]] = OpLoad {{%\w+}} %image
// CHECK-NEXT: OpImageSampleImplicitLod %v4float [[WHOLE]]
// CHECK: OpImage %
// CHECK: OpSampledImage
