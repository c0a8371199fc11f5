// RUN: -T ps_6_6 -DUSE=Sample
// RUN: -T ps_6_6 -DUSE=CalculateLevelOfDetail
// CHECK: OpBranchConditional
// CHECK: OpLoad {{%\w+}} %detailed
// CHECK: OpBranchConditional
// CHECK: OpLoad {{%\w+}} %plain
Texture2D<float> plain, detailed;
SamplerState filter;

float main(float3 uv : UV) : SV_Target {
    Texture2D<float> chosen = plain;
    if (uv.z > 0) chosen = detailed;
    return chosen.USE(filter, uv.xy);
}
