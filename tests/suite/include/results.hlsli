// `put` appends the words of a value to `Out`, which is the first buffer. For one invocation.
[[vk::binding(0)]] RWByteAddressBuffer Out;
static uint written;

template <typename T> void put(T value) {
    Out.Store<T>(written, value);
    written += sizeof(T);
}

// Row by row.
template <typename T, int R, int C> void put(matrix<T, R, C> value) {
    for (int row = 0; row < R; ++row) put(value[row]);
}
