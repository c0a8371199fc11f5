// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
// NVIDIA's driver crashes on a payload that holds a pointer type.
struct Links { vk::BufferPointer<uint> words[2]; };
struct Payload { float weight; Links links; };

[shader("miss")]
void miss(inout Payload payload) {
    Links old = payload.links;
    payload.links.words[0] = old.words[*old.words[1]];
}
// CHECK: [[WORDS:%\w+]] = OpTypeArray %v2uint
// CHECK: [[LINKS:%\w+]] = OpTypeStruct [[WORDS]]
// CHECK: [[PAYLOAD:%\w+]] = OpTypeStruct %float [[LINKS]]
// CHECK: OpTypePointer IncomingRayPayloadKHR [[PAYLOAD]]
