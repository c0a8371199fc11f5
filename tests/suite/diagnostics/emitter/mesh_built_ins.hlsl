// RUN: -E counts -fspv-target-env=vulkan1.1
// RUN: -T ms_6_6 -E mesh -fspv-target-env=vulkan1.3
struct Corner { float4 position : SV_Position; };

[numthreads(1, 1, 1)]
void counts() { SetMeshOutputCounts(2, 1); }

[outputtopology("line")] [numthreads(1, 1, 1)]
void mesh(out vertices Corner corners[2], out indices uint2 lines[1]) { lines[0] = PrimitiveIndex(); }
