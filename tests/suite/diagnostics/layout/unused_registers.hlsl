cbuffer Unused {
    float inside : packoffset(c0.z);
    float4 whole : packoffset(c0);
};
float first : register(c3);
float second : register(c3);

[numthreads(1, 1, 1)]
void main() {}
