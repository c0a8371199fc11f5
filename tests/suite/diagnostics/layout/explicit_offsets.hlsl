cbuffer Overlapping {
    float4 whole : packoffset(c0);
    float inside : packoffset(c0.z);
};
struct Crooked {
    [[vk::offset(2)]] float odd;
    [[vk::offset(28)]] float2 straddling;
    [[vk::offset(52)]] float2x2 square;
};
RWStructuredBuffer<Crooked> Data;

[numthreads(1, 1, 1)]
void main() { Data[0].odd = inside; }
