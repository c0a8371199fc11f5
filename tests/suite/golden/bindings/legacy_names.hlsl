// A function may have the name of a Direct3D 9 intrinsic, and `groupshared` means nothing in a cbuffer.
// RUN: -T ps_6_0
struct Material { Texture2D image; SamplerState filter; };
Material material;
cbuffer Constants { groupshared float2 uv; };

float4 tex2D(Material from, float2 at) { return from.image.Sample(from.filter, at); }

float4 main() : SV_Target { return tex2D(material, uv); }
// CHECK: OpDecorate %Constants Binding 2
// CHECK: OpImageSampleImplicitLod
