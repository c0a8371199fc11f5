// RUN: -DCASE=1 -fvk-bind-register t0 0 0 0
// RUN: -DCASE=2
// RUN: -DCASE=3 -fspv-flatten-resource-arrays
// RUN: -DCASE=4 -fvk-t-shift 2000000000 0
#if CASE == 1
Texture2D unlisted : register(t1);
#elif CASE == 2
[[vk::combinedImageSampler]] Texture2D lonely;
#elif CASE == 3
Texture2D many[100000];
#else
Texture2D far : register(t4000000000);
#endif

[numthreads(1, 1, 1)]
void main() {}
