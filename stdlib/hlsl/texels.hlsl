// Loading texels, and asking for sizes. A location has N components, and an offset D.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

// The last component of the location is the mip level.
template <typename T, int N, int D> struct LoadsLevels {
    /// The unfiltered texel at `location`, whose last component is the mip level.
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, vector<int, D> offset = 0);
    [[hlslc::intrinsic("LoadTexel")]]
    T Load(vector<int, N> location, vector<int, D> offset, out uint status);
};

template <typename T, int N> struct LoadsTexels {
    /// The element or texel at the integer `location`, unfiltered.
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location);
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, out uint status);
};

template <typename T, int N> struct LoadsSamples {
    /// The sample `index` of the texel at the integer `location`.
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, int index, int2 offset = 0);
    [[hlslc::intrinsic("LoadTexel")]]
    T Load(vector<int, N> location, int index, int2 offset, out uint status);
};

template <typename T, int N> struct LoadsStoredSamples {
    /// The sample `index` of the texel at the integer `location`.
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, int index);
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, int index, out uint status);
};

// The last size of an array of textures is its number of layers.
struct Size1 {
    /// Gives the number of elements or texels in `width`.
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width);
};

struct Size2 {
    /// Gives the size in texels; for an array, `height` is the number of layers.
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width, out uint height);
};

struct Size3 {
    /// Gives the size in texels; for an array, `depth` is the number of layers.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint depth);
};

struct MipSize1 {
    /// Gives the width of mip level 0 in texels.
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width);
    /// Gives the width of mip level `level` in texels, and the number of `levels`.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(uint level, out uint width, out uint levels);
};

struct MipSize2 {
    /// Gives the size of mip level 0 in texels; for an array, `height` is its length.
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width, out uint height);
    /// Gives the size of mip `level` and the number of `levels`; an array's length is `height`.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(uint level, out uint width, out uint height, out uint levels);
};

struct MipSize3 {
    /// Gives the size of mip level 0 in texels; for an array, `depth` is its length.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint depth);
    /// Gives the size of mip `level` and the number of `levels`; an array's length is `depth`.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(uint level, out uint width, out uint height, out uint depth,
                       out uint levels);
};

struct MultisampledSize2 : hlslc::HasSamplePositions {
    /// Gives the size in texels, and the number of `samples` in each.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint samples);
};

struct MultisampledSize3 : hlslc::HasSamplePositions {
    /// Gives the size in texels, the number of layers in `depth`, and the `samples` per texel.
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint depth, out uint samples);
};

// Vulkan's standard sample locations, in sixteenths of a pixel from its centre. Those of a texture
// with n samples start at index n - 1.
static const int2 sample_positions[31] = {
    {0, 0},
    {4, 4}, {-4, -4},
    {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
    {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
    {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
    {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8}
};

template <typename T> [[hlslc::intrinsic("TextureSize")]]
void count_samples(T image, out uint samples);

struct HasSamplePositions {
    /// The standard offset of sample `index` from the pixel's centre, or 0 if there are over 16.
    float2 GetSamplePosition(int index) {
        uint count;
        hlslc::count_samples(this, count);
        bool isKnown = and((uint)index < count, count <= 16);
        uint slot = select(isKnown, count - 1 + (uint)index, 0);
        return (float2)hlslc::sample_positions[slot] * 0.0625;
    }
};

}

/// Whether all texels were resident for the sample, gather or load that gave `status`.
[[hlslc::intrinsic("Math", "IsResident")]] bool CheckAccessFullyMapped(uint status);
