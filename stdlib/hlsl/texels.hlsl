// Loading texels, and asking for sizes. A location has N components, and an offset D.
// Lowering knows a parameter by its position, and leaves out an `offset` or `clamp` of zero.

namespace hlslc {

// The last component of the location is the mip level.
template <typename T, int N, int D> struct LoadsLevels {
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, vector<int, D> offset = 0);
    [[hlslc::intrinsic("LoadTexel")]]
    T Load(vector<int, N> location, vector<int, D> offset, out uint status);
};

template <typename T, int N> struct LoadsTexels {
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location);
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, out uint status);
};

template <typename T, int N> struct LoadsSamples {
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, int index, int2 offset = 0);
    [[hlslc::intrinsic("LoadTexel")]]
    T Load(vector<int, N> location, int index, int2 offset, out uint status);
};

template <typename T, int N> struct LoadsStoredSamples {
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, int index);
    [[hlslc::intrinsic("LoadTexel")]] T Load(vector<int, N> location, int index, out uint status);
};

// The last size of an array of textures is its number of layers.
struct Size1 {
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width);
};

struct Size2 {
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width, out uint height);
};

struct Size3 {
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint depth);
};

struct MipSize1 {
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width);
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(uint level, out uint width, out uint levels);
};

struct MipSize2 {
    [[hlslc::intrinsic("TextureSize")]] void GetDimensions(out uint width, out uint height);
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(uint level, out uint width, out uint height, out uint levels);
};

struct MipSize3 {
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint depth);
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(uint level, out uint width, out uint height, out uint depth,
                       out uint levels);
};

struct MultisampledSize2 : hlslc::HasSamplePositions {
    [[hlslc::intrinsic("TextureSize")]]
    void GetDimensions(out uint width, out uint height, out uint samples);
};

struct MultisampledSize3 : hlslc::HasSamplePositions {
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
    float2 GetSamplePosition(int index) {
        uint count;
        hlslc::count_samples(this, count);
        bool isKnown = and((uint)index < count, count <= 16);
        uint slot = select(isKnown, count - 1 + (uint)index, 0);
        return (float2)hlslc::sample_positions[slot] * 0.0625;
    }
};

}

[[hlslc::intrinsic("Math", "IsResident")]] bool CheckAccessFullyMapped(uint status);
