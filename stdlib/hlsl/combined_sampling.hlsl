// Sampling with a texture that has its own sampler.
// A location has N components, of which D are not the layer.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

template <typename T, int N, int D> struct CombinedSamples {
    /// The filtered value at `location`, which needs derivatives to choose the mip level.
    [[hlslc::intrinsic("Sample")]]
    T Sample(vector<float, N> location, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("Sample")]]
    T Sample(vector<float, N> location, vector<int, D> offset, float clamp, out uint status);

    /// Samples at `location` with `bias` added to the mip level, which needs derivatives.
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, vector<int, D> offset, float clamp,
                 out uint status);

    /// The filtered value at `location` in mip level `level`, which needs no derivatives.
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(vector<float, N> location, float level, vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(vector<float, N> location, float level, vector<int, D> offset, out uint status);

    /// Samples at `location`, taking the mip level from its changes per pixel, `dx` and `dy`.
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, vector<float, D> dx, vector<float, D> dy,
                 vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, vector<float, D> dx, vector<float, D> dy,
                 vector<int, D> offset, float clamp, out uint status);

    /// The mip level that a sample at `location` would read, which needs derivatives.
    [[hlslc::intrinsic("LevelOfDetail", 0)]]
    float CalculateLevelOfDetail(vector<float, D> location);
    /// The mip level for `location` before it is limited to a range, which needs derivatives.
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(vector<float, D> location);
};

template <int N, int D> struct CombinedCompares {
    /// The filtered comparison of `comparand` with texels at `location`, which needs derivatives.
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, vector<int, D> offset = 0,
                    float clamp = 0);
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, vector<int, D> offset, float clamp,
                    out uint status);

    /// Compares like `SampleCmp` with `bias` added to the mip level, which needs derivatives.
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias,
                        vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias,
                        vector<int, D> offset, float clamp, out uint status);

    /// Compares `comparand` with the texels at `location` in mip `level`, and filters the results.
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level,
                         vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level,
                         vector<int, D> offset, out uint status);

    /// Compares `comparand` with the texels at `location` in mip level 0, and filters the results.
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand, vector<int, D> offset = 0);
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand, vector<int, D> offset,
                             out uint status);

    /// Compares like `SampleCmp`, taking the mip level from the changes per pixel `dx` and `dy`.
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, vector<float, D> dx,
                        vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, vector<float, D> dx,
                        vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);
};

template <typename T, int N> struct CombinedCubeSamples {
    /// The filtered value at `location`, which needs derivatives to choose the mip level.
    [[hlslc::intrinsic("Sample")]] T Sample(vector<float, N> location, float clamp = 0);
    [[hlslc::intrinsic("Sample")]]
    T Sample(vector<float, N> location, float clamp, out uint status);

    /// Samples at `location` with `bias` added to the mip level, which needs derivatives.
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, float clamp = 0);
    [[hlslc::intrinsic("SampleBias")]]
    T SampleBias(vector<float, N> location, float bias, float clamp, out uint status);

    /// The filtered value at `location` in mip level `level`, which needs no derivatives.
    [[hlslc::intrinsic("SampleLevel")]] T SampleLevel(vector<float, N> location, float level);
    [[hlslc::intrinsic("SampleLevel")]]
    T SampleLevel(vector<float, N> location, float level, out uint status);

    /// Samples at `location`, taking the mip level from its changes per pixel, `dx` and `dy`.
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, float3 dx, float3 dy, float clamp = 0);
    [[hlslc::intrinsic("SampleGrad")]]
    T SampleGrad(vector<float, N> location, float3 dx, float3 dy, float clamp, out uint status);

    /// The mip level that a sample at `location` would read, which needs derivatives.
    [[hlslc::intrinsic("LevelOfDetail", 0)]] float CalculateLevelOfDetail(float3 location);
    /// The mip level for `location` before it is limited to a range, which needs derivatives.
    [[hlslc::intrinsic("LevelOfDetail", 1)]]
    float CalculateLevelOfDetailUnclamped(float3 location);
};

template <int N> struct CombinedCubeCompares {
    /// The filtered comparison of `comparand` with texels at `location`, which needs derivatives.
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, float clamp = 0);
    [[hlslc::intrinsic("SampleCmp")]]
    float SampleCmp(vector<float, N> location, float comparand, float clamp, out uint status);

    /// Compares like `SampleCmp` with `bias` added to the mip level, which needs derivatives.
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias, float clamp = 0);
    [[hlslc::intrinsic("SampleCmpBias")]]
    float SampleCmpBias(vector<float, N> location, float comparand, float bias, float clamp,
                        out uint status);

    /// Compares `comparand` with the texels at `location` in mip `level`, and filters the results.
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level);
    [[hlslc::intrinsic("SampleCmpLevel")]]
    float SampleCmpLevel(vector<float, N> location, float comparand, float level, out uint status);

    /// Compares `comparand` with the texels at `location` in mip level 0, and filters the results.
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand);
    [[hlslc::intrinsic("SampleCmpLevelZero")]]
    float SampleCmpLevelZero(vector<float, N> location, float comparand, out uint status);

    /// Compares like `SampleCmp`, taking the mip level from the changes per pixel `dx` and `dy`.
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, float3 dx, float3 dy,
                        float clamp = 0);
    [[hlslc::intrinsic("SampleCmpGrad")]]
    float SampleCmpGrad(vector<float, N> location, float comparand, float3 dx, float3 dy,
                        float clamp, out uint status);
};

}
