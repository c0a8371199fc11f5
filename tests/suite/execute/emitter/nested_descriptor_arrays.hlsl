// BUFFER In: 1 | 2 | 3 | 4 | 5 | 6
// EXPECT Out: 3 5
[[vk::binding(0)]] StructuredBuffer<uint> In[2][3];
[[vk::binding(6)]] RWStructuredBuffer<uint> Out;

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = In[NonUniformResourceIndex(id)][2 - id][0]; }
