// Gathering with a texture that has its own sampler.
// S is the scalar of a texel, and a location has N components.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

template <typename S, int N> struct CombinedGathers : hlslc::UnsupportedGathers {
    /// The red components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(vector<float, N> location, int2 offset, out uint status);

    /// The red components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset, out uint status);
    /// Gathers one texel's red for each offset; which texel depends on whether all are constant.
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                           int2 offset4);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                           int2 offset4, out uint status);

    /// The green components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset, out uint status);
    /// Gathers one texel's green for each offset; which texel depends on whether all are constant.
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4, out uint status);

    /// The blue components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset, out uint status);
    /// Gathers one texel's blue for each offset; which texel depends on whether all are constant.
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                            int2 offset4);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                            int2 offset4, out uint status);

    /// The alpha components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset, out uint status);
    /// Gathers one texel's alpha for each offset; which texel depends on whether all are constant.
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4, out uint status);

    /// Compares `comparand` with the red of each of the 2x2 texels around `location`, in level 0.
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand, int2 offset = 0);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand, int2 offset,
                           out uint status);

    /// Compares `comparand` with the red of each of the 2x2 texels around `location`, in level 0.
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset = 0);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset,
                              out uint status);
    /// Compares one texel's red for each offset; which texel depends on whether all are constant.
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset1,
                              int2 offset2, int2 offset3, int2 offset4);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset1,
                              int2 offset2, int2 offset3, int2 offset4, out uint status);
};

template <typename S, int N> struct CombinedCubeGathers : hlslc::UnsupportedGathers {
    /// The red components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 0)]] vector<S, 4> Gather(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(vector<float, N> location, out uint status);

    /// The red components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 0)]] vector<S, 4> GatherRed(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, out uint status);

    /// The green components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 1)]] vector<S, 4> GatherGreen(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, out uint status);

    /// The blue components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 2)]] vector<S, 4> GatherBlue(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, out uint status);

    /// The alpha components of the 2x2 texels around `location` in mip level 0, unfiltered.
    [[hlslc::intrinsic("Gather", 3)]] vector<S, 4> GatherAlpha(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, out uint status);

    /// Compares `comparand` with the red of each of the 2x2 texels around `location`, in level 0.
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand, out uint status);

    /// Compares `comparand` with the red of each of the 2x2 texels around `location`, in level 0.
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, out uint status);
};

}
