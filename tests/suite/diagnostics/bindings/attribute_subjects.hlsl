[[vk::image_format("rgba8")]]
Texture2D Sampled;
[[vk::combinedImageSampler]]
RWTexture2D<float> Written;
[[vk::constant_id(0)]]
const min16int Narrow = 1;

[numthreads(1, 1, 1)]
void main() {}
