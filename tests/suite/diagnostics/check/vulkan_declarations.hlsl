[[vk::combinedImageSampler]] float Scale;
[[vk::image_format("rgba8")]] float4 Color;
[[vk::constant_id(1)]] cbuffer Constants { float bias; };
[[vk::constant_id(2)]]
const int2 Pair = 1;
[[vk::binding(0)]]
float Loose;

[numthreads(1, 1, 1)]
void main() { vk::ext_result_id<float> nothing; }
