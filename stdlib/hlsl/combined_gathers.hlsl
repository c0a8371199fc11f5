// Gathering with a texture that has its own sampler.
// S is the scalar of a texel, and a location has N components.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

template <typename S, int N> struct CombinedGathers : hlslc::UnsupportedGathers {
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(vector<float, N> location, int2 offset, out uint status);

    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset, out uint status);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                           int2 offset4);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                           int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset, out uint status);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset, out uint status);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                            int2 offset4);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                            int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset = 0);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset, out uint status);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, int2 offset1, int2 offset2, int2 offset3,
                             int2 offset4, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand, int2 offset = 0);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand, int2 offset,
                           out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset = 0);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset,
                              out uint status);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset1,
                              int2 offset2, int2 offset3, int2 offset4);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, int2 offset1,
                              int2 offset2, int2 offset3, int2 offset4, out uint status);
};

template <typename S, int N> struct CombinedCubeGathers : hlslc::UnsupportedGathers {
    [[hlslc::intrinsic("Gather", 0)]] vector<S, 4> Gather(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> Gather(vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 0)]] vector<S, 4> GatherRed(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 0)]]
    vector<S, 4> GatherRed(vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 1)]] vector<S, 4> GatherGreen(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 1)]]
    vector<S, 4> GatherGreen(vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 2)]] vector<S, 4> GatherBlue(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 2)]]
    vector<S, 4> GatherBlue(vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather", 3)]] vector<S, 4> GatherAlpha(vector<float, N> location);
    [[hlslc::intrinsic("Gather", 3)]]
    vector<S, 4> GatherAlpha(vector<float, N> location, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmp(vector<float, N> location, float comparand, out uint status);

    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand);
    [[hlslc::intrinsic("Gather")]]
    vector<S, 4> GatherCmpRed(vector<float, N> location, float comparand, out uint status);
};

}
