// The members of an array of structs follow its location, and take its interpolation.
// RUN: -T ps_6_6
// CHECK-DAG: OpDecorate %in_var_LAYERS3 Location 8
// CHECK-DAG: OpDecorate %in_var_LAYERS3 NoPerspective
struct Layer { float2 uv[2]; float weight; };

float main([[vk::location(3)]] noperspective Layer layers[2] : LAYERS) : SV_Target {
    return layers[1].weight;
}
