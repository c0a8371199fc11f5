// A hit object that is made on some paths of a loop still needs only one variable, and no switch.
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2
#include "rays.hlsli"

[shader("raygeneration")]
void main() {
    Payload payload = { 1 };
    for (uint bounce = 0;; bounce++) {
        dx::HitObject hit;
        if (bounce < 4 && payload.value > 0) hit = trace(payload);
        dx::MaybeReorderThread(hit);
        if (hit.IsNop()) break;
        hit.SetShaderTableIndex(bounce);
        dx::HitObject::Invoke(hit, payload);
    }
}
// CHECK: [[HIT:%\w+]] = OpVariable {{%\w+}} Function
// CHECK-NOT: {{OpVariable|OpSwitch}}
// CHECK-DAG: OpHitObjectTraceRayEXT [[HIT]]
// CHECK-DAG: OpHitObjectRecordEmptyEXT [[HIT]]
// CHECK: OpReorderThreadWithHitObjectEXT [[HIT]]
