// The compact directives: buffers, push constants and the size of the dispatch.
// GROUPS: 2
// PUSH: 0.5
// BUFFER In: 1 2
// BUFFER In: 3*2
// BUFFER Params {Kind: ConstantBuffer}: 10.0 0 0 0
// EXPECT Out: 10.5 11.0 ~11.501 _
struct Push { float scale; };
[[vk::push_constant]] Push push;
StructuredBuffer<uint> In;
cbuffer Params { float bias; };
RWStructuredBuffer<float> Out;

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = In[id] * push.scale + bias; }
