// RUN: -T ps_6_0
// RUN: -T ps_6_0 -fspv-preserve-bindings
struct Stateless { float half_of(float x) { return x / 2; } };

Stateless Functions, Others[2];
cbuffer Empty {};
cbuffer OnlyResources { SamplerState State; };
cbuffer Mixed {
    float2 place;
    Texture2D<float> Image;
};
cbuffer OnlyStatics { static const float Bias = 1; };
float Scale;

float main() : SV_Target { return Functions.half_of(Image.Sample(State, place)) * Scale + Bias; }
// CHECK-DAG: OpDecorate %State Binding 0
// CHECK-DAG: OpDecorate %Image Binding 1
// CHECK-DAG: OpDecorate %Mixed Binding 2
// CHECK-DAG: OpDecorate %_Globals Binding 4
