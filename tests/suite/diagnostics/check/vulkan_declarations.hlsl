[[vk::combinedImageSampler]] float Scale;

[numthreads(1, 1, 1)]
void main() { vk::ext_result_id<float> nothing; }
