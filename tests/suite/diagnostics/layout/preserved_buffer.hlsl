// RUN: -fspv-preserve-bindings
struct Vertex { float3 position; [[vk::offset(4)]] float2 uv; };
StructuredBuffer<Vertex> unused[2];

[numthreads(1, 1, 1)]
void main() {}
