// Holds operations on long vectors to the same operations on their components. `Out` gets the number
// of components that were compared, and the line of the first that differed.
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

template <typename T> bool agree(T a, T b) { return a == b; }
bool agree(float a, float b) { return abs(a - b) <= 1e-4 * max(1, abs(b)); }
bool agree(half a, half b) { return abs(a - b) <= 1e-2 * max(1, abs(b)); }

template <typename T> void compare(T whole, T alone, uint line_number) {
    InterlockedAdd(Out[0], 1);
    if (!agree(whole, alone)) InterlockedCompareStore(Out[1], 0, line_number);
}

// `In` holds 1, so that nothing folds. Neighbouring components differ.
template <typename T, int N> vector<T, N> series(int first, int step) {
    vector<T, N> result;
    [unroll] for (int i = 0; i < N; ++i) result[i] = (T)(In[0] * first + (i * step) % 7);
    return result;
}

// `expression` names the vectors `x`, `y` and `z`, of `N` components. In the loop they are scalars.
#define SAME(expression) { \
    auto whole = expression; \
    auto xs = x; auto ys = y; auto zs = z; \
    [loop] for (int i = 0; i < N; ++i) { \
        auto x = xs[i]; auto y = ys[i]; auto z = zs[i]; \
        compare(whole[i], expression, __LINE__); \
    } \
}
