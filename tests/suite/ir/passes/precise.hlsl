// The mark spreads to the product that feeds `sum`, and not to the other.
// RUN: -T ps_6_0 -fprint-ir=specialize
// RUN: -T ps_6_0 -fprint-ir=precise
float2 main(float a : A, float b : B) : SV_Target {
    precise float sum = a * b + a;
    return float2(sum, b * b);
}
