// Each index here is just beyond what would need no check.
// RUN: -fsanitize=bounds
// EXPECT Out: 1
// BUFFER In: 4 -1 0xffffffff 0x80000000
RWStructuredBuffer<uint> Out;
StructuredBuffer<uint> In;
groupshared uint a[4];

[numthreads(5, 1, 1)]
void main(uint3 thread : SV_GroupThreadID, uint lane : SV_GroupIndex) {
    uint four = In[0], ones = In[2], top = In[3];
    int minus_one = In[1];
    a[lane] = 1;  // <- E0904
    a[thread.x] = 1;  // <- E0904
    a[thread.y - 1] = 1;  // <- E0904
    a[four & 4] = 1;  // <- E0904
    a[four % 5] = 1;  // <- E0904
    a[minus_one % 4] = 1;  // <- E0904
    a[top >> 29] = 1;  // <- E0904
    a[minus_one >> 30] = 1;  // <- E0904
    a[ones / 0x3fffffff] = 1;  // <- E0904
    a[min(ones, 4)] = 1;  // <- E0904
    a[min(minus_one, 3)] = 1;  // <- E0904
    a[(ones & 3) + 1] = 1;  // <- E0904
    a[(ones & 2) * 2] = 1;  // <- E0904
    a[(ones & 1) << 2] = 1;  // <- E0904
    a[(ones & 3) | (four & 4)] = 1;  // <- E0904
    a[four > 2 ? four : 0] = 1;  // <- E0904
    if (four <= 4) a[four] = 1;  // <- E0904
    if (minus_one < 4) a[minus_one] = 1;  // <- E0904
    if (four < 4) Out[0] = 2; else a[four] = 1;  // <- E0904
    if (or(four < 4, ones > 0)) a[four] = 1;  // <- E0904
    if (four < 4) Out[0] = 2;
    a[four] = 1;  // <- E0904
    if (four > 3) { if (ones == 0) return; }
    a[four] = 1;  // <- E0904
    [loop] for (int i = 0; i <= 4; ++i) a[i] = 1;  // <- E0904
    [loop] for (int i = -1; i < 4; ++i) a[i] = 1;  // <- E0904
    [loop] for (int i = 3; i >= -1; --i) a[i] = 1;  // <- E0904
    [loop] for (uint i = 4; i > 0; i >>= 1) a[i] = 1;  // <- E0904
    // These counters wrap.
    [loop] for (uint i = 1; i > 0; i -= 2) { a[i] = 1; if (i > 9) break; }  // <- E0904
    [loop] for (int i = 2; i < 4; i += 0x7ffffffe) { a[i] = 1; if (i < 0) break; }  // <- E0904
    Out[0] = 1;
}
