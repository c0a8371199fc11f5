// The intrinsics that work by component.
// RUN: -T cs_6_9 -HV 202x -enable-16bit-types
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -HV 202x -enable-16bit-types -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// EXPECT Out: 549 0
// BUFFER In: 1
#include "by_component.hlsli"

template <typename T> T whole_of(T x) { T whole; modf(x, whole); return whole; }
template <typename T> T fraction_of(T x) { T whole; return modf(x, whole); }
template <typename T> T scaled(T x) { T exponent, mantissa = frexp(x, exponent); return mantissa + 8 * exponent; }
template <typename T> T both(T x) { T sine, cosine; sincos(x, sine, cosine); return sine - 2 * cosine; }
template <typename T> T exchanged(T low, T high) { asuint(asdouble(low, high), high, low); return low - 3 * high; }

template <typename T, int N> void floats() {
    vector<T, N> x = series<T, N>(1, 3) / 8, y = series<T, N>(-3, 2) * (T)0.75, z = series<T, N>(2, 5);
    SAME(sin(x) + 2 * cos(y))
    SAME(tan(x))
    SAME(asin(x) + 2 * acos(x))
    SAME(atan(y) + atan2(y, x))
    SAME(sinh(x) + 2 * cosh(x) + 4 * tanh(y))
    SAME(degrees(x) + radians(z))
    SAME(abs(y))
    SAME(sign(y))
    SAME(ceil(y) + 8 * floor(y))
    SAME(round(y) + 8 * trunc(y))
    SAME(frac(y))
    SAME(exp(x) + exp2(y))
    SAME(log(z) + 2 * log2(z) + 4 * log10(z))
    SAME(pow(z, x))
    SAME(sqrt(z) + rsqrt(z))
    SAME(rcp(z))
    SAME(fmod(z, x))
    SAME(ldexp(x, y))
    SAME(lerp(y, z, x))
    SAME(step(x, y))
    SAME(smoothstep((T)0, z, x))
    SAME(saturate(y))
    SAME(isnan(y / y))
    SAME(isinf(x / y))
    SAME(isfinite(x / y))
    SAME(isnormal(y))
    SAME(whole_of(y))
    SAME(fraction_of(y))
    SAME(both(x))
    SAME(x % (T)0.25)
    SAME(select(y, x, (T)5))
}

template <int N> void bits() {
    vector<float, N> x = series<float, N>(1, 3) / 4;
    vector<uint, N> y = series<uint, N>(0x3c00, 2);
    vector<double, N> z = series<double, N>(-2, 5);
    SAME(scaled(x))
    SAME(f32tof16(x))
    SAME(f16tof32(y))
    SAME(asuint(x))
    SAME(asint(x))
    SAME(asfloat(y << 16))
    SAME(asfloat16(asuint16(asfloat16(y))))
    SAME(asint16(asfloat16(y)))
    SAME(asdouble(y, y << 16))
    SAME(exchanged(y, y << 16))
    SAME(fma(z, z, z))
    SAME(sign(y - 0x3c00))
}

[numthreads(1, 1, 1)]
void main() {
    floats<float, 9>();
    floats<half, 6>();
    bits<7>();
    report();
}
