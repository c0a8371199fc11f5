// Every type that is an image or a sampler. The methods are in the mixins that each one lists.

struct [[hlslc::object]] SamplerState {};
struct [[hlslc::object]] SamplerComparisonState {};
typedef SamplerState sampler;

template <typename T = float4> struct [[hlslc::object]] Buffer
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

template <typename T = float4> struct [[hlslc::object]] Texture1D
    : hlslc::Samples<T, 1, 1>, hlslc::Compares<1, 1>, hlslc::LoadsLevels<T, 2, 1>,
      hlslc::MipSize1 {};

template <typename T = float4> struct [[hlslc::object]] Texture1DArray
    : hlslc::Samples<T, 2, 1>, hlslc::Compares<2, 1>, hlslc::LoadsLevels<T, 3, 1>,
      hlslc::MipSize2 {};

template <typename T = float4> struct [[hlslc::object]] Texture2D
    : hlslc::Samples<T, 2, 2>, hlslc::Compares<2, 2>,
      hlslc::Gathers<hlslc::Component<T>, 2>, hlslc::LoadsLevels<T, 3, 2>, hlslc::MipSize2 {};

template <typename T = float4> struct [[hlslc::object]] Texture2DArray
    : hlslc::Samples<T, 3, 2>, hlslc::Compares<3, 2>,
      hlslc::Gathers<hlslc::Component<T>, 3>, hlslc::LoadsLevels<T, 4, 2>, hlslc::MipSize3 {};

template <typename T = float4> struct [[hlslc::object]] Texture3D
    : hlslc::Samples<T, 3, 3>, hlslc::LoadsLevels<T, 4, 3>, hlslc::MipSize3 {};

template <typename T = float4> struct [[hlslc::object]] TextureCube
    : hlslc::CubeSamples<T, 3>, hlslc::CubeCompares<3>,
      hlslc::CubeGathers<hlslc::Component<T>, 3>, hlslc::MipSize2 {};

template <typename T = float4> struct [[hlslc::object]] TextureCubeArray
    : hlslc::CubeSamples<T, 4>, hlslc::CubeCompares<4>,
      hlslc::CubeGathers<hlslc::Component<T>, 4>, hlslc::MipSize3 {};

template <typename T = float4, int Count = 0> struct [[hlslc::object]] Texture2DMS
    : hlslc::LoadsSamples<T, 2>, hlslc::MultisampledSize2 {};

template <typename T = float4, int Count = 0> struct [[hlslc::object]] Texture2DMSArray
    : hlslc::LoadsSamples<T, 3>, hlslc::MultisampledSize3 {};

template <typename T = float4> struct [[hlslc::object]] RWBuffer
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

template <typename T = float4> struct [[hlslc::object]] RWTexture1D
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

template <typename T = float4> struct [[hlslc::object]] RWTexture1DArray
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

template <typename T = float4> struct [[hlslc::object]] RWTexture2D
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

template <typename T = float4> struct [[hlslc::object]] RWTexture2DArray
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

template <typename T = float4> struct [[hlslc::object]] RWTexture3D
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

template <typename T = float4, int Count = 0> struct [[hlslc::object]] RWTexture2DMS
    : hlslc::LoadsStoredSamples<T, 2>, hlslc::MultisampledSize2 {};

template <typename T = float4, int Count = 0> struct [[hlslc::object]] RWTexture2DMSArray
    : hlslc::LoadsStoredSamples<T, 3>, hlslc::MultisampledSize3 {};

template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedBuffer
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture1D
    : hlslc::LoadsTexels<T, 1>, hlslc::Size1 {};

template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture1DArray
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture2D
    : hlslc::LoadsTexels<T, 2>, hlslc::Size2 {};

template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture2DArray
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

template <typename T = float4> struct [[hlslc::object]] RasterizerOrderedTexture3D
    : hlslc::LoadsTexels<T, 3>, hlslc::Size3 {};

template <typename T = float4> struct [[hlslc::object]] SubpassInput {
    [[hlslc::intrinsic("LoadTexel")]] T SubpassLoad();
};

template <typename T = float4> struct [[hlslc::object]] SubpassInputMS {
    [[hlslc::intrinsic("LoadTexel")]] T SubpassLoad(int index);
};

namespace vk {

template <typename T = float4> struct [[hlslc::object]] SampledTexture1D
    : hlslc::CombinedSamples<T, 1, 1>, hlslc::CombinedCompares<1, 1>,
      hlslc::LoadsLevels<T, 2, 1>, hlslc::MipSize1 {};

template <typename T = float4> struct [[hlslc::object]] SampledTexture1DArray
    : hlslc::CombinedSamples<T, 2, 1>, hlslc::CombinedCompares<2, 1>,
      hlslc::LoadsLevels<T, 3, 1>, hlslc::MipSize2 {};

template <typename T = float4> struct [[hlslc::object]] SampledTexture2D
    : hlslc::CombinedSamples<T, 2, 2>, hlslc::CombinedCompares<2, 2>,
      hlslc::CombinedGathers<hlslc::Component<T>, 2>, hlslc::LoadsLevels<T, 3, 2>,
      hlslc::MipSize2 {};

template <typename T = float4> struct [[hlslc::object]] SampledTexture2DArray
    : hlslc::CombinedSamples<T, 3, 2>, hlslc::CombinedCompares<3, 2>,
      hlslc::CombinedGathers<hlslc::Component<T>, 3>, hlslc::LoadsLevels<T, 4, 2>,
      hlslc::MipSize3 {};

template <typename T = float4> struct [[hlslc::object]] SampledTexture3D
    : hlslc::CombinedSamples<T, 3, 3>, hlslc::LoadsLevels<T, 4, 3>, hlslc::MipSize3 {};

template <typename T = float4> struct [[hlslc::object]] SampledTextureCUBE
    : hlslc::CombinedCubeSamples<T, 3>, hlslc::CombinedCubeCompares<3>,
      hlslc::CombinedCubeGathers<hlslc::Component<T>, 3>, hlslc::MipSize2 {};

template <typename T = float4> struct [[hlslc::object]] SampledTextureCUBEArray
    : hlslc::CombinedCubeSamples<T, 4>, hlslc::CombinedCubeCompares<4>,
      hlslc::CombinedCubeGathers<hlslc::Component<T>, 4>, hlslc::MipSize3 {};

template <typename T = float4, int Count = 0> struct [[hlslc::object]] SampledTexture2DMS
    : hlslc::LoadsSamples<T, 2>, hlslc::MultisampledSize2 {};

template <typename T = float4, int Count = 0> struct [[hlslc::object]] SampledTexture2DMSArray
    : hlslc::LoadsSamples<T, 3>, hlslc::MultisampledSize3 {};

}
