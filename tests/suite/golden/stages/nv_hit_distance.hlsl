// An intersection shader lacks HitTNV, which the hit shaders of the same library read.
// RUN: -T lib_6_3 -fspv-extension=SPV_NV_ray_tracing
struct Hit { float distance; };

[shader("intersection")]
void intersect() {
    Hit hit = { 0 };
    ReportHit(RayTCurrent(), 0, hit);
}

[shader("closesthit")]
void closest(inout Hit result, Hit hit) { result.distance = RayTCurrent(); }
// CHECK-DAG: BuiltIn RayTmax
// CHECK-DAG: BuiltIn HitTNV
