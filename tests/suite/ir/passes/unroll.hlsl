// The loop is too long for `[unroll]`'s budget, but the offset needs its result.
// RUN: -T ps_6_0 -fprint-ir=precise
// RUN: -T ps_6_0 -fprint-ir=unroll
Texture2D<float> Image;

float main() : SV_Target {
    int offset = 0;
    [unroll] for (int i = 0; i < 2000; ++i) offset = (offset + i) & 7;
    return Image.Load(0, offset);
}
