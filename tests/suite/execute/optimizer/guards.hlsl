// Early returns, few enough to nest and too many to, and a long chain of `?:`.
// BUFFER In: 0 3 8 20
// EXPECT Out: 1 6 9 100  0 30 80 999  50 53 58 0
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

uint few(uint x) {
    if (x == 0) return 1;
    if (x > 5) {
        if (x > 10) return 100;
        return x + 1;
    }
    return x * 2;
}

uint many(uint x) {
    [unroll] for (uint i = 0; i < 10; i++)
        if (x == i) return i * 10;
    return 999;
}

#define LINK(n) In[id] == n ? 50 + n :

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Out[id] = few(In[id]);
    Out[4 + id] = many(In[id]);
    Out[8 + id] = LINK(0) LINK(1) LINK(2) LINK(3) LINK(4) LINK(5) LINK(6) LINK(7) LINK(8) LINK(9)
        LINK(10) LINK(11) LINK(12) LINK(13) LINK(14) 0;
}
