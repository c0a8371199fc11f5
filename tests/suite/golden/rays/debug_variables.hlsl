// Hit objects and ray queries have a name and an opaque type, but no copy to declare.
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -fspv-debug=vulkan
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -fspv-debug=vulkan -O0
RaytracingAccelerationStructure Scene;
struct Holder { dx::HitObject held; float distance; };

[shader("raygeneration")]
void main() {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, (RayDesc)1);
    query.Proceed();
    dx::HitObject found = dx::HitObject::FromRayQuery(query);
    Holder holder = { found, 1 };
    dx::MaybeReorderThread(holder.held);
}
// CHECK-DAG: [[QUERY:%\w+]] = OpString "query"
// CHECK-DAG: [[FOUND:%\w+]] = OpString "found"
// CHECK-DAG: [[HOLDER:%\w+]] = OpString "holder"
// CHECK-DAG: [[NAME:%\w+]] = OpString "@dx::HitObject"
// CHECK: DebugLocalVariable [[QUERY]]
// CHECK: [[TYPE:%\w+]] = OpExtInst %void {{%\w+}} DebugTypeComposite [[NAME]]
// CHECK: DebugLocalVariable [[FOUND]] [[TYPE]]
// CHECK: DebugLocalVariable [[HOLDER]]
// CHECK-NOT: DebugDeclare
