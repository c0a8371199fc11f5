RWTexture2D<float> Written : register(t0);
StructuredBuffer<float> Read[2] : register(u0);
cbuffer Constants : register(t1) { float scale; };
Texture2D Traded : register(s0);

[numthreads(1, 1, 1)]
void main() {}
