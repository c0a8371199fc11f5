// Each fault of an entry point is reported once, and none hides another or causes one.
// RUN: -T lib_6_8 -fspv-target-env=vulkan1.3
struct Input {
    float first;
    float second;
    Texture2D image : IMAGE;
    float unknown : SV_Nothing;
    linear int count : COUNT;
    float a : SAME;
    float b : SAME;
};
struct Output {
    float4 colour : SV_Target0;
    float4 again : SV_Target0;
    float lost;
};

[shader("pixel"), WaveSize(32)]
Output pixel(Input input, float third) { return (Output)0; }

[shader("vertex")]
void vertex([[vk::location(0)]] float a : A, [[vk::location(0)]] float b : B, float c : C) {}

[shader("compute")]
void compute(uint first, uint second : USER) {}

[shader("geometry"), instance(0)]
void geometry() {}

struct Vertex { float4 position : SV_Position; };

[shader("mesh"), outputtopology("square")]
void mesh(in vertices Vertex corners[3], out indices uint3 triangles[1], uint third) {}

float constants(const OutputPatch<Vertex, 3> patch, float first) : SV_InsideTessFactor { return 1; }

[shader("hull"), domain("cube"), outputtopology("point"), patchconstantfunc("constants")]
Vertex hull(uint id : SV_OutputControlPointID) { return (Vertex)0; }

[shader("closesthit")]
void hit(in Vertex payload, in float attributes) {}
