// Sampling with a texture and a sampler.
// A location has N components, of which D are not the layer.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

template <typename T, int N, int D> struct Samples {
    [[hlslc::intrinsic("Sample")]]
    T Sample(SamplerState state, vector<float, N> location, vector<int, D> offset = 0,
             float clamp = 0);
    [[hlslc::intrinsic("Sample")]]
    T Sample(SamplerState state, vector<float, N> location, vector<int, D> offset, float clamp,
             out uint status);

    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(SamplerState state, vector<float, N> location, float bias,
                 vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(SamplerState state, vector<float, N> location, float bias, vector<int, D> offset,
                 float clamp, out uint status);

    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(SamplerState state, vector<float, N> location, float level,
                  vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(SamplerState state, vector<float, N> location, float level,
                  vector<int, D> offset, out uint status);

    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(SamplerState state, vector<float, N> location, vector<float, D> dx,
                 vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(SamplerState state, vector<float, N> location, vector<float, D> dx,
                 vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);

    [[hlslc::intrinsic("LevelOfDetail", 0)]]
    float CalculateLevelOfDetail(SamplerState state, vector<float, D> location);
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(SamplerState state, vector<float, D> location);
};

template <int N, int D> struct Compares {
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(SamplerComparisonState state, vector<float, N> location, float comparand,
                    vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(SamplerComparisonState state, vector<float, N> location, float comparand,
                    vector<int, D> offset, float clamp, out uint status);

    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(SamplerComparisonState state, vector<float, N> location, float comparand,
                        float bias, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(SamplerComparisonState state, vector<float, N> location, float comparand,
                        float bias, vector<int, D> offset, float clamp, out uint status);

    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(SamplerComparisonState state, vector<float, N> location, float comparand,
                         float level, vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(SamplerComparisonState state, vector<float, N> location, float comparand,
                         float level, vector<int, D> offset, out uint status);

    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(SamplerComparisonState state, vector<float, N> location,
                             float comparand, vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(SamplerComparisonState state, vector<float, N> location,
                             float comparand, vector<int, D> offset, out uint status);

    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(SamplerComparisonState state, vector<float, N> location, float comparand,
                        vector<float, D> dx, vector<float, D> dy, vector<int, D> offset = 0,
                        float clamp = 0);
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(SamplerComparisonState state, vector<float, N> location, float comparand,
                        vector<float, D> dx, vector<float, D> dy, vector<int, D> offset,
                        float clamp, out uint status);

    [[hlslc::intrinsic("LevelOfDetail", 0)]]
    float CalculateLevelOfDetail(SamplerComparisonState state, vector<float, D> location);
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(SamplerComparisonState state, vector<float, D> location);
};

template <typename T, int N> struct CubeSamples {
    [[hlslc::intrinsic("Sample")]]
    T Sample(SamplerState state, vector<float, N> location, float clamp = 0);
    [[hlslc::intrinsic("Sample")]]
    T Sample(SamplerState state, vector<float, N> location, float clamp, out uint status);

    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(SamplerState state, vector<float, N> location, float bias, float clamp = 0);
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(SamplerState state, vector<float, N> location, float bias, float clamp,
                 out uint status);

    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(SamplerState state, vector<float, N> location, float level);
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(SamplerState state, vector<float, N> location, float level, out uint status);

    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(SamplerState state, vector<float, N> location, float3 dx, float3 dy,
                 float clamp = 0);
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(SamplerState state, vector<float, N> location, float3 dx, float3 dy, float clamp,
                 out uint status);

    [[hlslc::intrinsic("LevelOfDetail", 0)]]
    float CalculateLevelOfDetail(SamplerState state, float3 location);
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(SamplerState state, float3 location);
};

template <int N> struct CubeCompares {
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(SamplerComparisonState state, vector<float, N> location, float comparand,
                    float clamp = 0);
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(SamplerComparisonState state, vector<float, N> location, float comparand,
                    float clamp, out uint status);

    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(SamplerComparisonState state, vector<float, N> location, float comparand,
                        float bias, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(SamplerComparisonState state, vector<float, N> location, float comparand,
                        float bias, float clamp, out uint status);

    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(SamplerComparisonState state, vector<float, N> location, float comparand,
                         float level);
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(SamplerComparisonState state, vector<float, N> location, float comparand,
                         float level, out uint status);

    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(SamplerComparisonState state, vector<float, N> location,
                             float comparand);
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(SamplerComparisonState state, vector<float, N> location,
                             float comparand, out uint status);

    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(SamplerComparisonState state, vector<float, N> location, float comparand,
                        float3 dx, float3 dy, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(SamplerComparisonState state, vector<float, N> location, float comparand,
                        float3 dx, float3 dy, float clamp, out uint status);

    [[hlslc::intrinsic("LevelOfDetail", 0)]]
    float CalculateLevelOfDetail(SamplerComparisonState state, float3 location);
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(SamplerComparisonState state, float3 location);
};

}
