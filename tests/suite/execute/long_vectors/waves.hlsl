// Operations across a wave or a quad, and derivatives.
// RUN: -T cs_6_9 -HV 202x -enable-16bit-types
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -HV 202x -enable-16bit-types -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// EXPECT Out: 776 0
// BUFFER In: 1
#include "by_component.hlsli"

template <int N> void integers(int lane) {
    vector<int, N> x = series<int, N>(1, 3) * (lane + 1), y = series<int, N>(0, 2) / 4 * lane;
    vector<bool, N> z = x > 6;
    SAME(WaveActiveSum(x))
    SAME(WaveActiveProduct(x))
    SAME(WaveActiveMin(x))
    SAME(WaveActiveMax(x))
    SAME(WaveActiveBitAnd(x))
    SAME(WaveActiveBitOr(x))
    SAME(WaveActiveBitXor(x))
    SAME(WavePrefixSum(x))
    SAME(WavePrefixProduct(x))
    SAME(WaveReadLaneFirst(x))
    SAME(WaveReadLaneAt(x, 2))
    SAME(WaveReadLaneAt(z, 3))
    SAME(WaveActiveAllEqual(y))
    SAME(WaveActiveAllEqual(z))
    SAME(QuadReadLaneAt(x, 1))
    SAME(QuadReadAcrossX(x))
    SAME(QuadReadAcrossY(x))
    SAME(QuadReadAcrossDiagonal(x))
    SAME(QuadReadAcrossX(z))
    compare(all(WaveActiveAllEqual(y)), false, __LINE__);
    compare(any(WaveActiveAllEqual(y)), true, __LINE__);
}

template <int N> void halves(int lane) {
    vector<half, N> x = series<half, N>(1, 3) * (half)lane, y = x, z = x;
    SAME(WaveActiveSum(x))
    SAME(WaveActiveMax(x))
    SAME(ddx_fine(x))
}

template <int N> void derivatives(int lane) {
    vector<float, N> x = series<float, N>(1, 3) * (lane * lane), y = x, z = x;
    SAME(ddx(x))
    SAME(ddy(x))
    SAME(ddx_coarse(x))
    SAME(ddy_coarse(x))
    SAME(ddx_fine(x))
    SAME(ddy_fine(x))
    SAME(fwidth(x))
}

[numthreads(2, 2, 1)]
void main(uint lane : SV_GroupIndex) {
    integers<6>(lane);
    halves<5>(lane);
    derivatives<9>(lane);
    report();
}
