// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
struct Record { uint value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;
RWStructuredBuffer<uint> output;

[shader("compute")] [numthreads(1, 1, 1)]
void compute() {
    output[0] = record.value;
    output[1] = (uint)vk::ReadClock(output[2]);
}

[shader("pixel")]
float pixel([[vk::builtin("PointSize")]] float size : PSIZE) : SV_Target { return size; }

struct Factors { float edges[2] : SV_TessFactor; };
Factors factors() { return (Factors)1; }

[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
float hull(uint id : SV_OutputControlPointID) : ID {
    GroupMemoryBarrier();
    return id;
}
