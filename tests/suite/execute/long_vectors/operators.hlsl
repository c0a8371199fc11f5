// Each operator, for each scalar type. The sizes leave every remainder by four.
// RUN: -T cs_6_9 -HV 202x -enable-16bit-types
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -HV 202x -enable-16bit-types -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// EXPECT Out: 1258 0
// BUFFER In: 1
#include "by_component.hlsli"

template <typename T, int N> void numbers() {
    vector<T, N> x = series<T, N>(9, 3), y = series<T, N>(1, 2), z = series<T, N>(8, 5);
    SAME(x + y * z - (T)2)
    SAME(x / y)
    SAME(-x)
    SAME(x < z)
    SAME(x >= z)
    SAME(x != z)
    SAME(!(x - z))
    SAME(select(x > z, x, y))
    SAME(and(x > z, y > (T)2))
    SAME(or(x == z, y <= (T)2))
    SAME(clamp(x, y, max(y, z)))
    SAME(mad(x, y, min(x, z)))
    SAME(mul(x, (T)3))
}

template <typename T, int N> void integers() {
    numbers<T, N>();
    vector<T, N> x = series<T, N>(100, 3), y = series<T, N>(1, 2), z = series<T, N>(8, 5);
    SAME(x % y)
    SAME((x << y) >> (T)1)
    SAME((x & z) | (~x ^ y))
    SAME(countbits(x))
    SAME(reversebits(x))
    SAME(firstbithigh(x) + 32 * firstbitlow(z))
}

[numthreads(1, 1, 1)]
void main() {
    numbers<float, 5>();
    numbers<half, 10>();
    numbers<double, 7>();
    integers<int, 8>();
    integers<uint, 13>();
    integers<int16_t, 6>();
    integers<uint16_t, 5>();
    integers<int64_t, 7>();
    integers<uint64_t, 6>();
    numbers<uint8_t, 9>();
    report();
}
