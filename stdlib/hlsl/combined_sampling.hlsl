// Sampling with a texture that has its own sampler.
// A location has N components, of which D are not the layer.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

template <typename T, int N, int D> struct CombinedSamples {
    [[hlslc::intrinsic("Sample")]]
    T Sample(vector<float, N> location, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("Sample")]]
    T Sample(vector<float, N> location, vector<int, D> offset, float clamp, out uint status);

    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, vector<int, D> offset, float clamp,
                 out uint status);

    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(vector<float, N> location, float level, vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(vector<float, N> location, float level, vector<int, D> offset, out uint status);

    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, vector<float, D> dx, vector<float, D> dy,
                 vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, vector<float, D> dx, vector<float, D> dy,
                 vector<int, D> offset, float clamp, out uint status);

    [[hlslc::intrinsic("LevelOfDetail", 0)]]
    float CalculateLevelOfDetail(vector<float, D> location);
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(vector<float, D> location);
};

template <int N, int D> struct CombinedCompares {
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, vector<int, D> offset = 0,
                    float clamp = 0);
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, vector<int, D> offset, float clamp,
                    out uint status);

    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias,
                        vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias,
                        vector<int, D> offset, float clamp, out uint status);

    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level,
                         vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level,
                         vector<int, D> offset, out uint status);

    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand, vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand, vector<int, D> offset,
                             out uint status);

    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, vector<float, D> dx,
                        vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, vector<float, D> dx,
                        vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);
};

template <typename T, int N> struct CombinedCubeSamples {
    [[hlslc::intrinsic("Sample")]] T Sample(vector<float, N> location, float clamp = 0);
    [[hlslc::intrinsic("Sample")]]
    T Sample(vector<float, N> location, float clamp, out uint status);

    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, float clamp = 0);
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, float clamp, out uint status);

    [[hlslc::intrinsic("SampleLevel")]] T SampleLevel(vector<float, N> location, float level);
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(vector<float, N> location, float level, out uint status);

    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, float3 dx, float3 dy, float clamp = 0);
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, float3 dx, float3 dy, float clamp, out uint status);

    [[hlslc::intrinsic("LevelOfDetail", 0)]] float CalculateLevelOfDetail(float3 location);
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(float3 location);
};

template <int N> struct CombinedCubeCompares {
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, float clamp = 0);
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, float clamp, out uint status);

    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias, float clamp,
                        out uint status);

    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level);
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level, out uint status);

    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand);
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand, out uint status);

    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, float3 dx, float3 dy,
                        float clamp = 0);
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, float3 dx, float3 dy,
                        float clamp, out uint status);
};

}
