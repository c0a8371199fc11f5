// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
struct Data { float value; };
struct Corner { float4 position : SV_Position; };

[shader("compute")] void no_size() {}
[shader("compute")] [numthreads(64, 64, 1)] void too_large() {}
[shader("vertex")] [WaveSize(32)] void wave() {}
[shader("fragment")] void misnamed() {}
[shader("raygeneration")] void generate(inout Data data) {}
[shader("miss")] void miss(Data data) {}
[shader("callable")] void callable(inout float value) {}

[shader("geometry")] [maxvertexcount(3)]
void geometry(triangle Corner corners[2], inout PointStream<Corner> points) {}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(out vertices Corner corners[2], out indices uint3 lines[1]) {}

void constants(InputPatch<Corner, 4> corners, out float edges[2] : SV_TessFactor) {}

[shader("hull")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
Corner hull(InputPatch<Corner, 2> corners, uint id : SV_OutputControlPointID) { return corners[id]; }

[shader("pixel")] [[vk::stencil_ref_unchanged_back]] [[vk::stencil_ref_less_equal_back]] void stencil() {}
[shader("compute")] [numthreads(1, 1, 1)] [WaveSize(32)] void sized_wave() {}
