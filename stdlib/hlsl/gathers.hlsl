// Gathering with a texture and a sampler.
// S is the scalar of a texel, and a location has N components.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

template <typename S, int N> struct Gathers : hlslc::UnsupportedGathers {
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(SamplerState state, vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(SamplerState state, vector<float, N> location, int2 offset,
                        out uint status);

    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(SamplerState state, vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(SamplerState state, vector<float, N> location, int2 offset,
                           out uint status);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(SamplerState state, vector<float, N> location, int2 offset1,
                           int2 offset2, int2 offset3, int2 offset4);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(SamplerState state, vector<float, N> location, int2 offset1,
                           int2 offset2, int2 offset3, int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(SamplerState state, vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(SamplerState state, vector<float, N> location, int2 offset,
                             out uint status);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(SamplerState state, vector<float, N> location, int2 offset1,
                             int2 offset2, int2 offset3, int2 offset4);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(SamplerState state, vector<float, N> location, int2 offset1,
                             int2 offset2, int2 offset3, int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(SamplerState state, vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(SamplerState state, vector<float, N> location, int2 offset,
                            out uint status);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(SamplerState state, vector<float, N> location, int2 offset1,
                            int2 offset2, int2 offset3, int2 offset4);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(SamplerState state, vector<float, N> location, int2 offset1,
                            int2 offset2, int2 offset3, int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(SamplerState state, vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(SamplerState state, vector<float, N> location, int2 offset,
                             out uint status);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(SamplerState state, vector<float, N> location, int2 offset1,
                             int2 offset2, int2 offset3, int2 offset4);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(SamplerState state, vector<float, N> location, int2 offset1,
                             int2 offset2, int2 offset3, int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(SamplerComparisonState state, vector<float, N> location,
                           float comparand, int2 offset = 0);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(SamplerComparisonState state, vector<float, N> location,
                           float comparand, int2 offset, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(SamplerComparisonState state, vector<float, N> location,
                              float comparand, int2 offset = 0);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(SamplerComparisonState state, vector<float, N> location,
                              float comparand, int2 offset, out uint status);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(SamplerComparisonState state, vector<float, N> location,
                              float comparand, int2 offset1, int2 offset2, int2 offset3,
                              int2 offset4);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(SamplerComparisonState state, vector<float, N> location,
                              float comparand, int2 offset1, int2 offset2, int2 offset3,
                              int2 offset4, out uint status);
};

template <typename S, int N> struct CubeGathers : hlslc::UnsupportedGathers {
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(SamplerState state, vector<float, N> location);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(SamplerState state, vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(SamplerState state, vector<float, N> location);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(SamplerState state, vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(SamplerState state, vector<float, N> location);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(SamplerState state, vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(SamplerState state, vector<float, N> location);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(SamplerState state, vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(SamplerState state, vector<float, N> location);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(SamplerState state, vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(SamplerComparisonState state, vector<float, N> location,
                           float comparand);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(SamplerComparisonState state, vector<float, N> location,
                           float comparand, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(SamplerComparisonState state, vector<float, N> location,
                              float comparand);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(SamplerComparisonState state, vector<float, N> location,
                              float comparand, out uint status);
};

}
