// HLSL clamps a NaN to the lower bound. `FClamp` leaves that undefined.
// RUN(ANY):
// RUN(FINITE): -ffinite-math-only
RWStructuredBuffer<float> Data;

[numthreads(1, 1, 1)]
void main() { Data[0] = saturate(Data[1]) + clamp(Data[2], -1, 1); }
// ANY-COUNT-2: NClamp
// FINITE-COUNT-2: FClamp
