struct Data { uint value; };
struct Bundle { StructuredBuffer<uint> words; };

[[vk::push_constant]] Data first;
[[vk::push_constant]] Data second;
[[vk::constant_id(0)]] const double wide = 1;
[[vk::image_format("r32ui")]] RWTexture2D<float> mismatched;
[[vk::image_format("r33f")]] RWTexture2D<float> unknown;
[[vk::counter_binding(1)]] Bundle bundle;
[[vk::input_attachment_index(0)]] static SubpassInput hidden;
[[vk::counter_binding(1)]] StructuredBuffer<uint> uncountable;

[numthreads(1, 1, 1)]
void main() {}
