// A function that evaluates an input loses its `[noinline]`, and the other keeps it.
// RUN: -T ps_6_0 -fprint-ir=force-inline
[noinline] float centre(float x) { return EvaluateAttributeCentroid(x); }
[noinline] float twice(float x) { return x * 2; }

float main(float x : X) : SV_Target { return twice(centre(x)); }
