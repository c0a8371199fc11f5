// RUN: -Wgpu -fspv-target-env=vulkan1.3
Buffer<uint> buffers[] : register(t0, space1);
RWStructuredBuffer<uint> data : register(u0);
cbuffer Settings : register(b0) { uint count; };
struct Hit { float3 normal; float distance; };

uint fetch(uint index) { return buffers[index][0]; }
void share() { GroupMemoryBarrierWithGroupSync(); }
uint read(vk::BufferPointer<uint> pointer) { return *pointer; }

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    if (id.x >= count) return;
    share();
    Hit hit;
    if (data[0] > 0) hit.normal = 1;
    data[1] = fetch(id.y) + length(hit.normal) + ddx(id.x) + read(nullptr);
}
