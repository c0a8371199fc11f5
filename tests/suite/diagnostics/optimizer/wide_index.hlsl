// RUN: -fspv-flatten-resource-arrays
RWStructuredBuffer<float4> Out;
Texture2D Images[9][8];

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    Out[0] = Images[id.x][3].Load(0);
    Out[1] = Images[id.x][id.y].Load(0);
}
