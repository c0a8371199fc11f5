// RUN: -T ps_6_6 -Wgpu -Wno-parameter-usage
struct Targets { float4 color : SV_Target0; float4 normal : SV_Target1; };

bool shade(float2 uv, out float4 color) {
    if (uv.x < 0) return false;
    color = uv.xyxy;
    return true;
}

Targets main(float2 uv : UV) {
    float4 color;
    if (!shade(uv, color)) discard;
    Targets targets;
    targets.color = color;
    return targets; // <- W0774
}
