struct Mixed { Texture2D image; float scale; };
Mixed mixed;
[[vk::constant_id(0)]] const uint2 pair = 1;
[[vk::constant_id(1)]] const uint missing;
[[vk::binding(0)]] float loose;
[[vk::location(0)]] static float placed;
[[vk::binding("zero")]] Texture2D image;
float ignored = 1;
string unset;
float twice(float x);
int twice(float x);

[numthreads(1, 1)] [fancy]
void main() {}
