// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2
struct Holder { dx::HitObject hit; };
dx::HitObject uniform_hit;
groupshared Holder shared_hit;
RWStructuredBuffer<Holder> buffer;

[shader("raygeneration")]
void main() {
    const dx::HitObject fixed = dx::HitObject::MakeNop();
    uint number = (uint)fixed;
    DispatchNodeInputRecord<Holder> record;
}
