// Every type that is an image or a sampler. The methods are in the mixins that each one lists.

/// The settings with which a texture is filtered and its coordinates are wrapped.
struct [[hlslc::object]] SamplerState {};
/// A sampler that compares texels with a value before it filters, for `SampleCmp` and `GatherCmp`.
struct [[hlslc::object]] SamplerComparisonState {};
/// Another name for `SamplerState`.
typedef SamplerState sampler;

/// A read-only buffer of texels, which are converted from the format of its view to `T`.
template <typename T = float4> struct [[hlslc::object]] Buffer
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

/// A read-only texture of one dimension, with mip levels and texels of type `T`.
template <typename T = float4> struct [[hlslc::object]] Texture1D
    : hlslc::Samples<T, 1, 1>, hlslc::Compares<1, 1>, hlslc::LoadsLevels<T, 2, 1>,
      hlslc::MipSize1 {};

/// A read-only 1D texture with layers, among which the second coordinate chooses.
template <typename T = float4> struct [[hlslc::object]] Texture1DArray
    : hlslc::Samples<T, 2, 1>, hlslc::Compares<2, 1>, hlslc::LoadsLevels<T, 3, 1>,
      hlslc::MipSize2 {};

/// A read-only texture of two dimensions, with mip levels and texels of type `T`.
template <typename T = float4> struct [[hlslc::object]] Texture2D
    : hlslc::Samples<T, 2, 2>, hlslc::Compares<2, 2>,
      hlslc::Gathers<hlslc::Component<T>, 2>, hlslc::LoadsLevels<T, 3, 2>, hlslc::MipSize2 {};

/// A read-only 2D texture with layers, among which the third coordinate chooses.
template <typename T = float4> struct [[hlslc::object]] Texture2DArray
    : hlslc::Samples<T, 3, 2>, hlslc::Compares<3, 2>,
      hlslc::Gathers<hlslc::Component<T>, 3>, hlslc::LoadsLevels<T, 4, 2>, hlslc::MipSize3 {};

/// A read-only texture of three dimensions, with mip levels and texels of type `T`.
template <typename T = float4> struct [[hlslc::object]] Texture3D
    : hlslc::Samples<T, 3, 3>, hlslc::LoadsLevels<T, 4, 3>, hlslc::MipSize3 {};

/// A read-only texture of six square faces, which is sampled by a direction from their centre.
template <typename T = float4> struct [[hlslc::object]] TextureCube
    : hlslc::CubeSamples<T, 3>, hlslc::CubeCompares<3>,
      hlslc::CubeGathers<hlslc::Component<T>, 3>, hlslc::MipSize2 {};

/// A read-only array of cube textures, sampled by a direction and then the index of a cube.
template <typename T = float4> struct [[hlslc::object]] TextureCubeArray
    : hlslc::CubeSamples<T, 4>, hlslc::CubeCompares<4>,
      hlslc::CubeGathers<hlslc::Component<T>, 4>, hlslc::MipSize3 {};

/// A read-only 2D texture with several samples in each texel, which are loaded and not filtered.
template <typename T = float4, int Count = 0> struct [[hlslc::object]] Texture2DMS
    : hlslc::LoadsSamples<T, 2>, hlslc::MultisampledSize2 {};

/// A read-only 2D texture with layers, and with several samples in each texel.
template <typename T = float4, int Count = 0> struct [[hlslc::object]] Texture2DMSArray
    : hlslc::LoadsSamples<T, 3>, hlslc::MultisampledSize3 {};

/// A writable buffer of texels, which are converted between the format of its view and `T`.
template <typename T = float4> struct [[hlslc::object]] RWBuffer
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

/// A storage image of one dimension, whose texels are read and written with `[]`.
template <typename T = float4> struct [[hlslc::object]] RWTexture1D
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

/// A writable 1D texture with layers, among which the second coordinate chooses.
template <typename T = float4> struct [[hlslc::object]] RWTexture1DArray
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

/// A storage image of two dimensions, whose texels are read and written with `[]`.
template <typename T = float4> struct [[hlslc::object]] RWTexture2D
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

/// A writable 2D texture with layers, among which the third coordinate chooses.
template <typename T = float4> struct [[hlslc::object]] RWTexture2DArray
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

/// A storage image of three dimensions, whose texels are read and written with `[]`.
template <typename T = float4> struct [[hlslc::object]] RWTexture3D
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

/// A writable 2D texture with several samples in each texel.
template <typename T = float4, int Count = 0> struct [[hlslc::object]] RWTexture2DMS
    : hlslc::LoadsStoredSamples<T, 2>, hlslc::MultisampledSize2 {};

/// A writable 2D texture with layers, and with several samples in each texel.
template <typename T = float4, int Count = 0> struct [[hlslc::object]] RWTexture2DMSArray
    : hlslc::LoadsStoredSamples<T, 3>, hlslc::MultisampledSize3 {};

/// An `RWBuffer` that overlapping pixels access in the order of their primitives.
template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedBuffer
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

/// An `RWTexture1D` that overlapping pixels access in the order of their primitives.
template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture1D
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

/// An `RWTexture1DArray` that overlapping pixels access in the order of their primitives.
template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture1DArray
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

/// An `RWTexture2D` that overlapping pixels access in the order of their primitives.
template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture2D
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

/// An `RWTexture2DArray` that overlapping pixels access in the order of their primitives.
template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture2DArray
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

/// An `RWTexture3D` that overlapping pixels access in the order of their primitives.
template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture3D
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

/// An input attachment of a render pass, which a pixel shader reads only at its own position.
template <typename T = float4> struct [[hlslc::object]] SubpassInput {
    /// The attachment's value at this pixel.
    [[hlslc::intrinsic("LoadTexel")]] T SubpassLoad();
};

/// A multisampled input attachment, which a pixel shader reads only at its own position.
template <typename T = float4> struct [[hlslc::object]] SubpassInputMS {
    /// The attachment's sample `index` at this pixel.
    [[hlslc::intrinsic("LoadTexel")]] T SubpassLoad(int index);
};

namespace vk {

/// A `Texture1D` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTexture1D
    : hlslc::CombinedSamples<T, 1, 1>, hlslc::CombinedCompares<1, 1>,
      hlslc::LoadsLevels<T, 2, 1>, hlslc::MipSize1 {};

/// A `Texture1DArray` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTexture1DArray
    : hlslc::CombinedSamples<T, 2, 1>, hlslc::CombinedCompares<2, 1>,
      hlslc::LoadsLevels<T, 3, 1>, hlslc::MipSize2 {};

/// A `Texture2D` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTexture2D
    : hlslc::CombinedSamples<T, 2, 2>, hlslc::CombinedCompares<2, 2>,
      hlslc::CombinedGathers<hlslc::Component<T>, 2>, hlslc::LoadsLevels<T, 3, 2>,
      hlslc::MipSize2 {};

/// A `Texture2DArray` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTexture2DArray
    : hlslc::CombinedSamples<T, 3, 2>, hlslc::CombinedCompares<3, 2>,
      hlslc::CombinedGathers<hlslc::Component<T>, 3>, hlslc::LoadsLevels<T, 4, 2>,
      hlslc::MipSize3 {};

/// A `Texture3D` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTexture3D
    : hlslc::CombinedSamples<T, 3, 3>, hlslc::LoadsLevels<T, 4, 3>, hlslc::MipSize3 {};

/// A `TextureCube` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTextureCUBE
    : hlslc::CombinedCubeSamples<T, 3>, hlslc::CombinedCubeCompares<3>,
      hlslc::CombinedCubeGathers<hlslc::Component<T>, 3>, hlslc::MipSize2 {};

/// A `TextureCubeArray` and its sampler in one descriptor, so its methods take no sampler.
template <typename T = float4> struct [[hlslc::object]] SampledTextureCUBEArray
    : hlslc::CombinedCubeSamples<T, 4>, hlslc::CombinedCubeCompares<4>,
      hlslc::CombinedCubeGathers<hlslc::Component<T>, 4>, hlslc::MipSize3 {};

/// A `Texture2DMS` that is bound as a combined image sampler.
template <typename T = float4, int Count = 0> struct [[hlslc::object]] SampledTexture2DMS
    : hlslc::LoadsSamples<T, 2>, hlslc::MultisampledSize2 {};

/// A `Texture2DMSArray` that is bound as a combined image sampler.
template <typename T = float4, int Count = 0> struct [[hlslc::object]] SampledTexture2DMSArray
    : hlslc::LoadsSamples<T, 3>, hlslc::MultisampledSize3 {};

}
