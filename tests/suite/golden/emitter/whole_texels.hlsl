// RUN(FOUR): -DRGBA -DTEXEL=float2
// RUN(FOUR): -DTEXEL=float3
// RUN(TWO): -DRG -DTEXEL=float
// RUN(ONE): -DTEXEL=float
// FOUR: [[TEXEL:%\w+]] = OpCompositeConstruct %v4float {{.*}} %float_0
// TWO: [[TEXEL:%\w+]] = OpCompositeConstruct %v2float {{%\w+}} %float_0
// ONE: [[TEXEL:%\w+]] = OpConvertUToF %float
// CHECK: OpImageWrite {{%\w+}} {{%\w+}} [[TEXEL]]
#if defined(RGBA)
[[vk::image_format("rgba16f")]]
#elif defined(RG)
[[vk::image_format("rg8")]]
#endif
RWTexture2D<TEXEL> image;

[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { image[id] = id.x; }
