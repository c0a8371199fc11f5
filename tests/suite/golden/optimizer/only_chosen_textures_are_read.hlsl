// RUN(SAMPLE): -T ps_6_6 -DUSE=Sample
// RUN(QUERY): -T ps_6_6 -DUSE=CalculateLevelOfDetail
// SAMPLE: OpDPdx
// SAMPLE: OpSwitch
// SAMPLE-COUNT-2: OpImageSampleExplicitLod
// QUERY: OpBranchConditional
// QUERY: OpImageQueryLod
// QUERY: OpBranchConditional
// QUERY: OpImageQueryLod
Texture2D<float> plain, detailed;
SamplerState filter;

float main(float3 uv : UV) : SV_Target {
    Texture2D<float> chosen = plain;
    if (uv.z > 0) chosen = detailed;
    return chosen.USE(filter, uv.xy);
}
