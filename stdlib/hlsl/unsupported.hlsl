// What HLSL has and Vulkan lacks. A call is an error that gives the reason.

[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.Sample")]]
float4 tex1D(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.SampleBias")]]
float4 tex1Dbias(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.SampleGrad")]]
float4 tex1Dgrad(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.SampleLevel")]]
float4 tex1Dlod(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.Sample")]]
float4 tex1Dproj(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.Sample")]]
float4 tex2D(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.SampleBias")]]
float4 tex2Dbias(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.SampleGrad")]]
float4 tex2Dgrad(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.SampleLevel")]]
float4 tex2Dlod(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.Sample")]]
float4 tex2Dproj(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.Sample")]]
float4 tex3D(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.SampleBias")]]
float4 tex3Dbias(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.SampleGrad")]]
float4 tex3Dgrad(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.SampleLevel")]]
float4 tex3Dlod(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.Sample")]]
float4 tex3Dproj(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.Sample")]]
float4 texCUBE(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.SampleBias")]]
float4 texCUBEbias(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.SampleGrad")]]
float4 texCUBEgrad(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.SampleLevel")]]
float4 texCUBElod(SamplerState legacy);
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.Sample")]]
float4 texCUBEproj(SamplerState legacy);

[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
void abort();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
void source_mark();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
uint GetRenderTargetSampleCount();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
float2 GetRenderTargetSamplePosition();

[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void Process2DQuadTessFactorsAvg();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void Process2DQuadTessFactorsMax();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void Process2DQuadTessFactorsMin();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessQuadTessFactorsAvg();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessQuadTessFactorsMax();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessQuadTessFactorsMin();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessTriTessFactorsAvg();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessTriTessFactorsMax();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessTriTessFactorsMin();
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessIsolineTessFactors();

[[hlslc::variadic, hlslc::intrinsic("Unsupported", "work graphs are left out")]]
uint GetRemainingRecursionLevels();

namespace hlslc {

struct UnsupportedGathers {
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan compares only red")]]
    float4 GatherCmpGreen();
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan compares only red")]]
    float4 GatherCmpBlue();
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan compares only red")]]
    float4 GatherCmpAlpha();
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
    uint4 GatherRaw();
};

}
