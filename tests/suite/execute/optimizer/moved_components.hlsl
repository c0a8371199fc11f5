// Swizzles, insertions and constructors that only move components.
// BUFFER In: 1 2 3 4  5 6 7 8
// EXPECT Out: 4 3 2 1  1 8 3 5  7 9 1 2  2 2 6 6  1 2 3 4
StructuredBuffer<uint4> In;
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main() {
    uint4 a = In[0], b = In[1];
    Out[0] = uint4(a.w, a.z, a.yx);
    uint4 c = a;
    c.yw = b.wx;
    Out[1] = c;
    uint4 d;
    d.zw = a.xy;
    d.y = 9;
    d.x = b.wzyx.y;
    Out[2] = d;
    Out[3] = select(bool4(true, true, false, false), a.yyyy, b.yyyy);
    Out[4] = a.wzyx.wzyx;
}
