// So many unknown names must be the header's. Other errors, and earlier ones, are still reported.
static const float early = unknownBefore;
#include "engine.hlsli"

BUFFER(Frame, 0);

float3 shade(Surface surface, Light light) {
  Brdf brdf = MakeBrdf(surface);
  float3 color = Diffuse(brdf) + Specular(brdf) * PI + Ambient() + Fog(Depth) + Emission;
  float2 real = color.xyzw;
  return ToneMap(color);
}

[numthreads(GROUP_SIZE, 1, 1)]
void main() {}
