// RUN: -T ps_6_6
Texture2D image;
SamplerState state;
SamplerComparisonState comparison;
ByteAddressBuffer bytes;

float4 main(float2 uv : UV, nointerpolation uint flags : FLAGS) : SV_Target {
    uint status;
    Barrier(flags, DEVICE_SCOPE);
    return tex2D(state, uv)
        + image.GatherCmpBlue(comparison, uv, 0.5)
        + bytes.Load(0, status)
        + asfloat((double)uv.x);
}
