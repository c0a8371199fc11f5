[[vk::combinedImageSampler]] float Scale;
[[vk::image_format("rgba8")]] float4 Color;
[[vk::constant_id(1)]] cbuffer Constants { float bias; };

[numthreads(1, 1, 1)]
void main() { vk::ext_result_id<float> nothing; }
