#include <light.hlsli>

float4 pixel(uint index : INDEX) : SV_Target { return float4(shine(index), CLOUDS); }
