// Subobjects and effect objects take no binding and no room in `$Globals`.
// RUN: -T lib_6_6 -fspv-target-env=vulkan1.2 -no-warnings
using namespace dx;
RaytracingShaderConfig sizes = {16, 8};
RaytracingPipelineConfig1 depth = {2, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
GlobalRootSignature signature = {"UAV(u0)"};
TriangleHitGroup group = {"", "closest"};
RWByteAddressBuffer marks;

[shader("raygeneration")]
void cast() {
  BlendState blending { BlendEnable[0] = FALSE; };
  [unroll(2.0)] for (uint i = 0; i < 2; ++i) [branch(1)] if (i) marks.Store(0, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES);
}
// CHECK: OpDecorate %marks Binding 0
// CHECK-NOT: Binding
// CHECK: OpStore {{%\w+}} %uint_256
