// Holds operations on long vectors to the same operations on their components. `report` gives `Out`
// the number of components that were compared, and the line of the last that differed.
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

template <typename T> bool agree(T a, T b) { return a == b; }
bool agree(float a, float b) { return abs(a - b) <= 1e-4 * max(1, abs(b)); }
bool agree(half a, half b) { return abs(a - b) <= 1e-2 * max(1, abs(b)); }

static uint compared, differing_line;

template <typename T> void compare(T whole, T alone, uint line_number) {
    ++compared;
    differing_line = select(agree(whole, alone), differing_line, line_number);
}

void report() {
    InterlockedAdd(Out[0], compared);
    InterlockedMax(Out[1], differing_line);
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
