// The texture takes the place of its sampler.
// RUN: -T ps_6_0 -fprint-ir=stage-io
// RUN: -T ps_6_0 -fprint-ir=combined-samplers
[[vk::combinedImageSampler, vk::binding(0)]] Texture2D<float> Image;
[[vk::combinedImageSampler, vk::binding(0)]] SamplerState Sampler;

float main(float2 uv : UV) : SV_Target { return Image.Sample(Sampler, uv); }
