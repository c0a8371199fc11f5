// Each fault of a global is reported once, and none hides another or causes one.
// RUN: -T cs_6_6
// RUN: -T cs_6_6 -fvk-bind-register t0 0 0 0 -DMAPPED
#ifdef MAPPED
Texture2D Mapped : register(t0);
Texture2D Unmapped : register(t1);
Texture2D WithoutRegister;
#else
[[vk::image_format("rgb")]] RWTexture2D<float4> TwoFaults : register(t0);
[[vk::combinedImageSampler, vk::binding(1)]] Texture2D LoneTexture;
[[vk::combinedImageSampler, vk::binding(2)]] SamplerState LoneSampler;
struct Holder { Texture2D image; };
Holder TooMany[100000];
#endif

[numthreads(1, 1, 1)]
void main() {
    Texture2D image = ResourceDescriptorHeap[0];
    SamplerState filter = SamplerDescriptorHeap[0];
}
