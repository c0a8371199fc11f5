// A mask goes only if it can clear no bit, and lanes are converted together only if they are in order.
// BUFFER In: 0xfedcba98 40 3 4
// EXPECT Out: 0xfedc 0x7edc 0xfedc 16 8 43 34 4
StructuredBuffer<uint2> In;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    uint2 a = In[0], b = In[1];
    Out[0] = (a.x >> 16) & 0xffff;
    Out[1] = (a.x >> 16) & 0x7fff;
    Out[2] = (int(a.x) >> 16) & 0xffff;
    Out[3] = min(a.y, 16) & 31;
    Out[4] = min(a.y, 64) & 31;
    Out[5] = dot(float2(float(b.x), float(b.y)), float2(1, 10));
    Out[6] = dot(float2(float(b.y), float(b.x)), float2(1, 10));
    double2 wide = double2(asdouble(a.x, a.y), asdouble(b.x, b.y));
    uint low, high;
    asuint(wide[b.x - 2], low, high);
    Out[7] = high;
}
