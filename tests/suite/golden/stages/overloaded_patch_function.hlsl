// RUN: -T hs_6_0
struct Factors { float edges[2] : SV_TessFactor; };

Factors factors() { return (Factors)7.5; }
float factors(float x) { return x; }

[domain("isoline"), partitioning("integer"), outputtopology("line")]
[outputcontrolpoints(2), patchconstantfunc("factors")]
float main(uint id : SV_OutputControlPointID) : VALUE { return factors(id); }
// CHECK: OpStore {{%\w+}} %float_7_5
