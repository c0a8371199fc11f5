// Arithmetic and read-only loads are merged. Writable loads and wave operations are not.
// RUN: -fspv-target-env=vulkan1.1
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Out[0] = In[id] * 3 + WaveActiveSum(id) + Out[2];
    if (id > 1) Out[1] = In[id] * 3 + WaveActiveSum(id) + Out[2];
}
