// Nothing reads the second component of what the loop carries.
// RUN: -T ps_6_0 -fprint-ir=lanes
float main(float x : X, uint count : COUNT) : SV_Target {
    float2 pair = float2(x, sqrt(x));
    for (uint i = 0; i < count; ++i) pair *= x;
    return pair.x;
}
