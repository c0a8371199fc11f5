// A shader's own `hlsl` shows the library's names behind its own.
// RUN: -HV 202x
// EXPECT Out: 2 5 1.0 2.0
#include "results.hlsli"

namespace hlsl { uint max(uint a) { return a + 1; } }

[numthreads(1, 1, 1)]
void main() { put(hlsl::max(1)); put(hlsl::max(1, 5)); put(hlsl::abs(hlsl::float2(-1, 2))); }
