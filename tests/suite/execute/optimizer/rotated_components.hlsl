// A component that is read only after it has moved through others, turn by turn, is still computed.
// BUFFER In: 1 2 3 4
// EXPECT Out: 10 20 30 40  2 2 2 2
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint4 ring = uint4(In[0], uint2(In[1], In[2]) + 0 * id, In[3]) * 10;
    for (uint i = 0; i < id; i++) ring = ring.yzwx;
    Out[id] = ring.x;
    Out[4 + id] = (uint2(In[3], In[2]) / uint2(In[1], In[0])).x;
}
