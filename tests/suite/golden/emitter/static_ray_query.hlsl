// A static starts as zeros, but a ray query has no null constant.
// RUN: -fspv-target-env=vulkan1.2
// CHECK: OpRayQueryProceedKHR
struct Tracer { RayQuery<RAY_FLAG_NONE> query; uint steps; };
static Tracer tracer;
RaytracingAccelerationStructure Scene;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    tracer.query.TraceRayInline(Scene, 0, 0xff, (RayDesc)0);
    Out[0] = tracer.query.Proceed() + tracer.steps;
}
