// RUN: -T lib_6_6 -fspv-target-env=vulkan1.2
struct Payload { uint count; };
struct Attributes { float2 place; };
RWBuffer<uint> Holes;
void skip_if_hole(uint index) { if (Holes[index]) IgnoreHit(); }
[shader("anyhit")] void main(inout Payload payload, Attributes attributes) {
    for (uint i = 0; i < payload.count; skip_if_hole(i++)) Holes[0]++;
}
