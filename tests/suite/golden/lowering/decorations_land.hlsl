// RUN: -T ps_6_6 -fspv-target-env=vulkan1.3
// CHECK-DAG: OpDecorate %scale RelaxedPrecision
// CHECK-DAG: OpDecorate %targets_image NonReadable
// CHECK-DAG: OpDecorate %halve RelaxedPrecision
// CHECK-DAG: OpDecorate %changed RelaxedPrecision
// CHECK-DAG: OpDecorate %in_var_A Centroid
// CHECK-DAG: OpDecorate %in_var_B Centroid
// CHECK-DAG: OpDecorate %in_var_SV_ClipDistance RelaxedPrecision
// CHECK-DAG: OpDecorate [[SUM:%\w+]] NoContraction
// CHECK-DAG: OpDecorateString [[SUM]] UserSemantic "sum"
// CHECK: [[SUM]] = OpFAdd
[[vk::constant_id(0)]] [[vk::ext_decorate(0)]] const float scale = 2;
struct Targets { [[vk::ext_decorate(25)]] RWTexture2D<float> image; } targets;
struct Pair { float a : A; float b : B; };

[[vk::ext_decorate(42), vk::ext_decorate_string(5635, "sum"), vk::ext_instruction(129)]]
float exact_sum(float a, float b);
[[vk::ext_decorate(0)]] float halve(float x) { return x / 2; }
void change([[vk::ext_decorate(0)]] inout float);
void change(inout float changed) { changed *= scale; }

float main([[vk::ext_decorate(16)]] Pair pair, [[vk::ext_decorate(0)]] float distance : SV_ClipDistance) : SV_Target {
    precise float sum = exact_sum(pair.a, pair.b);
    change(distance);
    targets.image[uint2(0, 0)] = sum;
    return halve(sum) + distance;
}
