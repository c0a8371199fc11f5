// RUN: -E inside
// RUN: -E beyond
struct Policy {};
struct Inside { float4 color; [[vk::offset(4)]] Policy policy; };
struct Beyond { float4 color; [[vk::offset(64)]] Policy policy; };
RWStructuredBuffer<Inside> Insides;
RWStructuredBuffer<Beyond> Beyonds;

[numthreads(1, 1, 1)]
void inside() { Insides[0].color = 1; }

[numthreads(1, 1, 1)]
void beyond() { Beyonds[0].color = 1; }
