// Fills each field of the reflection, and has each kind of type, descriptor and heap.

struct Node {
    vk::BufferPointer<Node> next;
    vk::BufferPointer<struct Hidden> hidden;
    uint low : 4;
    uint high : 28;
};
struct Weights { float values[2]; row_major float2x3 basis; };
struct Arguments { [[vk::offset(16)]] vk::BufferPointer<Node> head; };
struct Record { bool flag; };

[[vk::push_constant]] Arguments arguments;
[[vk::shader_record_ext]] ConstantBuffer<Record> record;
[[vk::constant_id(1)]] const uint width = 8;
[[vk::constant_id(2)]] const float scale = 1.5;

ConstantBuffer<Weights> weights : register(b0, space1);
AppendStructuredBuffer<float3> points : register(u1, space1);
Texture2D images[] : register(t0, space2);
SamplerState filter : register(s0, space3);
vk::SampledTexture2D<float4> combined : register(t1, space3);
RWTexture2D<float4> target : register(u2, space3);
Buffer<float4> table : register(t3, space3);
RWBuffer<uint> counts : register(u4, space3);
[[vk::input_attachment_index(1)]] SubpassInput before : register(t5, space3);
RaytracingAccelerationStructure scene : register(t6, space3);

struct Payload { uint value; };

[shader("compute")] [numthreads(width, 2, 1)]
void compute() {
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
    AppendStructuredBuffer<uint> queue = ResourceDescriptorHeap[1];
    points.Append(weights.values[1] * scale + bytes.Load<Weights>(0).values[0]);
    queue.Append(arguments.head->low);
}

[shader("pixel")]
float4 pixel(float4 position : SV_Position, float2 uv : UV) : SV_Target {
    SamplerState other = SamplerDescriptorHeap[0];
    target[uint2(position.xy)] = table[counts[0]] + before.SubpassLoad();
    return images[1].Sample(filter, uv) + images[2].Sample(other, uv) + combined.Sample(uv);
}

[shader("raygeneration")]
void rays() {
    Payload payload = { record.flag };
    TraceRay(scene, 0, 0xff, 0, 0, 0, (RayDesc)0, payload);
}
