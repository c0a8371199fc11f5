// Entry points that need variables of their own cannot share a function that names them.
// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
RWStructuredBuffer<uint> Out;
struct Payload { uint count; };
groupshared Payload first, second;

[noinline] void note_lane() { Out[0] = WaveGetLaneIndex(); }
[noinline] void count() { first.count++; }
[noinline] void clear() { Out[1] = 0; }

[shader("vertex")] void vertex() { note_lane(); clear(); }
[shader("pixel")] void pixel() { note_lane(); clear(); }

[shader("amplification")] [numthreads(1, 1, 1)]
void sends_first() {
    count();
    DispatchMesh(1, 1, 1, first);
}

[shader("amplification")] [numthreads(1, 1, 1)]
void sends_second() {
    count();
    second = first;
    DispatchMesh(1, 1, 1, second);
}
// CHECK-DAG: OpVariable %_ptr_Workgroup_Payload Workgroup
// CHECK-DAG: OpVariable %_ptr_TaskPayloadWorkgroupEXT_Payload TaskPayloadWorkgroupEXT
// CHECK: %clear = OpFunction %void DontInline
