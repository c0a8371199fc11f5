// BUFFER In: -2
// EXPECT Out: 0x7fffffff 2 0x7fffffff 5
StructuredBuffer<int> In;
RWStructuredBuffer<uint> Out;

struct Five { operator unsigned() { return 5; } };

[numthreads(1, 1, 1)]
void main() {
    Out[0] = unsigned(In[0]) >> 1;
    Out[1] = (unsigned(2.5));
    Out[2] = (unsigned)(In[0]) >> 1;
    Five five;
    Out[3] = (uint)five;
}
