// Sizes and counters of buffers.
// BUFFER Out: 0*11
// BUFFER Items: 1.0 2.0 3.0 0 4.0 5.0 6.0 0
// BUFFER Bytes: 7 8 9
// BUFFER From {HasCounter: true, Counters: [3]}: 1 2 3
// BUFFER To {HasCounter: true}: 0 0
// EXPECT To {Counters: [2]}: 3 2
// BUFFER Counted {HasCounter: true, Counters: [7]}: 0
#include "results.hlsli"
struct Item { float3 position; };
StructuredBuffer<Item> Items : register(t1);
ByteAddressBuffer Bytes : register(t2);
[[vk::counter_binding(103)]] ConsumeStructuredBuffer<uint> From : register(u3);
[[vk::counter_binding(104)]] AppendStructuredBuffer<uint> To : register(u4);
[[vk::counter_binding(105)]] RWStructuredBuffer<uint> Counted : register(u5);

[numthreads(1, 1, 1)]
void main() {
    uint count, stride;
    float size;
    Items.GetDimensions(count, stride);
    Bytes.GetDimensions(size);
    put(uint3(count, stride, size));
    // EXPECT Out: 2 16 12
    put(Items.Load(1).position);
    // EXPECT Out: 4.0 5.0 6.0
    put(Bytes.Load2(4));
    // EXPECT Out: 8 9
    To.Append(From.Consume());
    To.Append(From.Consume());
    put(Counted.IncrementCounter());
    // EXPECT Out: 7
    put(Counted.DecrementCounter());
    // EXPECT Out: 7
    put(Counted.DecrementCounter());
    // EXPECT Out: 6
}
