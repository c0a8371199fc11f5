// A struct's resources are bound one by one, and with the flag so are an array's.
// RUN(WHOLE): -T ps_6_0
// RUN(FLAT): -T ps_6_0 -fspv-flatten-resource-arrays
struct Material { Texture2D layers[2]; SamplerState filter; };
Material material : register(t4);
Texture2D after;

float4 main(float2 uv : UV, uint layer : LAYER) : SV_Target {
    return material.layers[layer].Sample(material.filter, uv) + after[uv];
}
// CHECK-DAG: OpDecorate %material_filter Binding 6
// CHECK-DAG: OpDecorate %after Binding 0
// WHOLE-DAG: OpDecorate %material_layers Binding 4
// FLAT-DAG: OpDecorate %material_layers_0_ Binding 4
// FLAT-DAG: OpDecorate %material_layers_1_ Binding 5
