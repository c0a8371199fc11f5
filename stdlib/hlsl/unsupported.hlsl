// What HLSL has and Vulkan lacks. A call is an error that gives the reason.

/// Samples a 1D texture in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.Sample")]]
float4 tex1D(SamplerState legacy);
/// Samples a 1D texture with a mip bias in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.SampleBias")]]
float4 tex1Dbias(SamplerState legacy);
/// Samples a 1D texture with given gradients in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.SampleGrad")]]
float4 tex1Dgrad(SamplerState legacy);
/// Samples a 1D texture at a given mip level in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.SampleLevel")]]
float4 tex1Dlod(SamplerState legacy);
/// Samples a 1D texture after dividing by `w` in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture1D.Sample")]]
float4 tex1Dproj(SamplerState legacy);
/// Samples a 2D texture in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.Sample")]]
float4 tex2D(SamplerState legacy);
/// Samples a 2D texture with a mip bias in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.SampleBias")]]
float4 tex2Dbias(SamplerState legacy);
/// Samples a 2D texture with given gradients in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.SampleGrad")]]
float4 tex2Dgrad(SamplerState legacy);
/// Samples a 2D texture at a given mip level in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.SampleLevel")]]
float4 tex2Dlod(SamplerState legacy);
/// Samples a 2D texture after dividing by `w` in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture2D.Sample")]]
float4 tex2Dproj(SamplerState legacy);
/// Samples a 3D texture in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.Sample")]]
float4 tex3D(SamplerState legacy);
/// Samples a 3D texture with a mip bias in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.SampleBias")]]
float4 tex3Dbias(SamplerState legacy);
/// Samples a 3D texture with given gradients in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.SampleGrad")]]
float4 tex3Dgrad(SamplerState legacy);
/// Samples a 3D texture at a given mip level in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.SampleLevel")]]
float4 tex3Dlod(SamplerState legacy);
/// Samples a 3D texture after dividing by `w` in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use Texture3D.Sample")]]
float4 tex3Dproj(SamplerState legacy);
/// Samples a cube texture in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.Sample")]]
float4 texCUBE(SamplerState legacy);
/// Samples a cube texture with a mip bias in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.SampleBias")]]
float4 texCUBEbias(SamplerState legacy);
/// Samples a cube texture with given gradients in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.SampleGrad")]]
float4 texCUBEgrad(SamplerState legacy);
/// Samples a cube texture at a given mip level in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.SampleLevel")]]
float4 texCUBElod(SamplerState legacy);
/// Samples a cube texture after dividing by `w` in Direct3D 9; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "use TextureCube.Sample")]]
float4 texCUBEproj(SamplerState legacy);

/// Abandons the current draw or dispatch in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
void abort();
/// Marks a place in the source for debugging in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
void source_mark();
/// Gives the render target's number of samples per pixel in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
uint GetRenderTargetSampleCount();
/// Gives where a sample of the render target lies in its pixel in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
float2 GetRenderTargetSamplePosition();

/// Derives a quad's inner factors by axis from its edges' mean in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void Process2DQuadTessFactorsAvg();
/// Derives a quad's inner factors by axis from its edges' maximum in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void Process2DQuadTessFactorsMax();
/// Derives a quad's inner factors by axis from its edges' minimum in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void Process2DQuadTessFactorsMin();
/// Derives a quad's inner factors from all its edges' mean in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessQuadTessFactorsAvg();
/// Derives a quad's inner factors from all its edges' maximum in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessQuadTessFactorsMax();
/// Derives a quad's inner factors from all its edges' minimum in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessQuadTessFactorsMin();
/// Derives a triangle's inner factor from its edges' mean in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessTriTessFactorsAvg();
/// Derives a triangle's inner factor from its edges' maximum in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessTriTessFactorsMax();
/// Derives a triangle's inner factor from its edges' minimum in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessTriTessFactorsMin();
/// Rounds an isoline patch's factors of detail and density in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "compute the factors in the shader")]]
void ProcessIsolineTessFactors();

/// Gives how much deeper a work graph's node may recurse in Direct3D; hlslc refuses it.
[[hlslc::variadic, hlslc::intrinsic("Unsupported", "work graphs are left out")]]
uint GetRemainingRecursionLevels();

namespace hlslc {

struct UnsupportedGathers {
    /// Compares the green of four texels in Direct3D; hlslc refuses it, as Vulkan compares red.
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan compares only red")]]
    float4 GatherCmpGreen();
    /// Compares the blue of four texels in Direct3D; hlslc refuses it, as Vulkan compares red.
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan compares only red")]]
    float4 GatherCmpBlue();
    /// Compares the alpha of four texels in Direct3D; hlslc refuses it, as Vulkan compares red.
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan compares only red")]]
    float4 GatherCmpAlpha();
    /// Gives the unconverted bits of four texels in Direct3D; hlslc refuses it.
    [[hlslc::variadic, hlslc::intrinsic("Unsupported", "Vulkan has no equivalent")]]
    uint4 GatherRaw();
};

}
