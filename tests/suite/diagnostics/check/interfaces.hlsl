interface Light { float3 shade(float3 normal); float range(); };
class Partial : Light { float range() { return 1; } };
class Whole : Partial { float3 shade(float3 normal) { return normal; } };
class OtherParameters : Partial { float3 shade(float2 normal) { return 0; } };
class OtherResult : Partial { float4 shade(float3 normal) { return 0; } };
struct Scene { Partial lights[2]; };

[numthreads(1, 1, 1)]
void main() {
  Whole whole;
  OtherParameters other;
}
