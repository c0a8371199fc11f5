// Only the low bits of a shift's amount count.
// BUFFER In: 33 65 -8
// EXPECT Out: 2 -4 2 4 2 0
StructuredBuffer<int> In;
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = 1 << In[0];
    Out[1] = In[2] >> In[0];
    uint2 pair = uint2(1, 2) << In[1];
    Out[2] = pair.x; Out[3] = pair.y;
    uint64_t wide = uint64_t(1) << In[1];
    Out[4] = (uint)wide; Out[5] = (uint)(wide >> 32);
}
