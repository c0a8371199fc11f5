// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors() { return (Factors)1; }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void mesh(out vertices Vertex corners[4097], out indices uint3 triangles[1]) {}

[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(33)] [patchconstantfunc("factors")]
float hull() : VALUE { return 1; }

[shader("domain")] [domain("quad")]
float4 corner(OutputPatch<float4, 33> patch : CORNER) : SV_Position { return patch[0]; }
