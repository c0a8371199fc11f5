// Arithmetic intrinsics on values that only the device knows.
// BUFFER Out: 0*121
// BUFFER Floats: -2.5 0.5 1.5 8.0  0x7fc00000 inf 1 1.0
// BUFFER Ints: -7 0 5 0x80000000
#include "results.hlsli"
StructuredBuffer<float4> Floats : register(t1);
StructuredBuffer<int4> Ints : register(t2);

[numthreads(1, 1, 1)]
void main() {
    float4 f = Floats[0], special = Floats[1];
    int4 i = Ints[0];
    float4 whole;

    put(abs(i));
    // EXPECT Out: 7 0 5 0x80000000
    put(abs((uint4)i));
    // EXPECT Out: -7 0 5 0x80000000
    put(sign(i));
    // EXPECT Out: -1 0 1 -1
    put(sign((uint4)i));
    // EXPECT Out: 1 0 1 1
    put(sign(f));
    // EXPECT Out: -1 1 1 1
    put(min(i, 1));
    // EXPECT Out: -7 0 1 0x80000000
    put(min((uint4)i, 1));
    // EXPECT Out: 1 0 1 1
    put(max(special.x, f.x));
    // EXPECT Out: -2.5
    put(min(f.x, special.x));
    // EXPECT Out: -2.5
    put(clamp(i, -3, 3));
    // EXPECT Out: -3 0 3 -3
    put(clamp((uint4)i, 1, 3));
    // EXPECT Out: 3 1 3 3
    put(saturate(f));
    // EXPECT Out: 0.0 0.5 1.0 1.0
    put(mad(i, 2, 1));
    // EXPECT Out: -13 1 11 1
    put(mad(f, 2, 1));
    // EXPECT Out: -4.0 2.0 4.0 17.0
    put(round(f));
    // EXPECT Out: -2.0 0.0 2.0 8.0
    put(frac(f.x));
    // EXPECT Out: 0.5
    put(fmod(f, 2));
    // EXPECT Out: -0.5 0.5 1.5 0.0
    put(modf(f, whole));
    // EXPECT Out: -0.5 0.5 0.5 0.0
    put(whole);
    // EXPECT Out: -2.0 0.0 1.0 8.0
    put(frexp(f, whole));
    // EXPECT Out: -0.625 0.5 0.75 0.5
    put(whole);
    // EXPECT Out: 2.0 0.0 1.0 4.0
    put(ldexp(f.x, f.w));
    // EXPECT Out: ~-640.0
    put(rcp(f.yw));
    // EXPECT Out: 2.0 0.125
    put(log10(f.w * 125));
    // EXPECT Out: ~3.0
    sincos(f.y, whole.x, whole.y);
    put(whole.xy);
    // EXPECT Out: ~0.479426 ~0.877583

    put(isnan(special));
    // EXPECT Out: 1 0 0 0
    put(isinf(special));
    // EXPECT Out: 0 1 0 0
    put(isfinite(special));
    // EXPECT Out: 0 0 1 1
    put(isnormal(special));
    // EXPECT Out: 0 0 0 1
    put(bool2(any(i), all(i)));
    // EXPECT Out: 1 0
    put(bool2(any(int2x2(i) == 5), all(float2x2(f))));
    // EXPECT Out: 1 1
    put(select(i > 0, f, -1));
    // EXPECT Out: -1.0 -1.0 1.5 -1.0

    put(lit(f.y, f.y, 3));
    // EXPECT Out: 1.0 0.5 ~0.125 1.0
    put(lit(f.x, f.y, 3));
    // EXPECT Out: 1.0 0.0 0.0 1.0
    put(dst(f, f.wzyx));
    // EXPECT Out: 1.0 0.75 1.5 -2.5
    put(faceforward(f.xy, f.zw, f.zw));
    // EXPECT Out: 2.5 -0.5
    put(distance(f.x, f.w));
    // EXPECT Out: ~10.5
    put(dot(i.xyz, i.zyx));
    // EXPECT Out: -70
}
