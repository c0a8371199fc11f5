// The usual sequence has one variable, and nothing between its three instructions but the payload.
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -O0
// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
#include "rays.hlsli"

[noinline] void shade(dx::HitObject hit, inout Payload payload) {
    dx::MaybeReorderThread(hit);
    dx::HitObject::Invoke(hit, payload);
}

[shader("raygeneration")]
void main() {
    Payload payload = { 1 };
    dx::HitObject hit;
    hit = trace(payload);
    dx::HitObject copy = hit;
    shade(copy, payload);
    dx::MaybeReorderThread(hit, 5, 3);
    dx::MaybeReorderThread(6, 4);
    Out[0] = payload.value;
}
// CHECK: OpCapability ShaderInvocationReorderEXT
// CHECK: OpExtension "SPV_EXT_shader_invocation_reorder"
// CHECK: [[PAYLOAD:%\w+]] = OpVariable {{%\w+}} RayPayloadKHR
// CHECK: [[HIT:%\w+]] = OpVariable {{%\w+}} Function
// CHECK-NOT: {{OpVariable|OpHitObjectRecordEmptyEXT}}
// CHECK: OpHitObjectTraceRayEXT [[HIT]] {{%\w+}} %uint_0 %uint_255 %uint_0 %uint_1 %uint_0 {{%\w+}} %float_0_5 {{%\w+}} %float_10 [[PAYLOAD]]
// CHECK-NOT: {{OpHitObject|OpLabel}}
// CHECK: OpReorderThreadWithHitObjectEXT [[HIT]]
// CHECK-NOT: {{OpHitObject|OpLabel}}
// CHECK: OpHitObjectExecuteShaderEXT [[HIT]] [[PAYLOAD]]
// CHECK: OpReorderThreadWithHitObjectEXT [[HIT]] %uint_5 %uint_3
// CHECK: OpReorderThreadWithHintEXT %uint_6 %uint_4
