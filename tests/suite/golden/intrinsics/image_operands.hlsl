// RUN: -T ps_6_8
Texture2D image;
TextureCube<float> cube;
SamplerState state;
SamplerComparisonState comparison;

float4 main(float3 uv : UV, float x : X) : SV_Target {
    uint status;
    float4 sum = image.Sample(state, uv.xy);
    // CHECK: OpImageSampleImplicitLod %v4float {{%\w+ %\w+( None)?$}}
    sum += image.SampleBias(state, uv.xy, x, int2(1, 2), x);
    // CHECK: OpImageSampleImplicitLod {{.*}} Bias|ConstOffset|MinLod
    sum += cube.SampleCmpGrad(comparison, uv, x, uv, uv, x, status);
    // CHECK: OpImageSparseSampleDrefExplicitLod {{.*}} Grad|MinLod
    sum += CheckAccessFullyMapped(status);
    // CHECK: OpImageSparseTexelsResident
    sum += image.SampleCmpLevelZero(comparison, uv.xy, x);
    // CHECK: OpImageSampleDrefExplicitLod {{.*}} Lod %float_0
    sum += image.GatherCmpRed(comparison, uv.xy, x, 1, 2, int2(3, 4), -1);
    // CHECK: OpImageDrefGather {{.*}} ConstOffsets
    [unroll] for (int i = 1; i < 3; ++i) sum += image.SampleLevel(state, uv.xy, x, i);
    // CHECK-COUNT-2: Lod|ConstOffset
    return sum;
}
