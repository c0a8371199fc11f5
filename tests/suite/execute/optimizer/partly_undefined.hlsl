// A value may start undefined, as long as the result does not depend on that.
// BUFFER In: 0 1 2 3
// EXPECT Out: 83 5 1 0 6 7 7 9 255 12 3 4 0 8 2
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

struct Packed { uint low : 4; uint high : 4; };
void set_first(out uint2 pair) { pair.x = In[3]; }

[numthreads(1, 1, 1)]
void main() {
    Packed packed;
    packed.low = In[3];
    packed.high = 5;
    Out[0] = (uint)packed & 0xff;

    uint cleared, ones, zero;
    cleared &= 0;
    Out[1] = cleared | 5;
    bool flag, other;
    Out[2] = or(flag, In[1] == 1);
    Out[3] = and(other, In[0] == 1);

    uint3 lanes;
    lanes.y = In[3];
    Out[4] = (lanes * 2).y;

    uint kept, previous, sum = 0;
    for (uint i = 0; i < In[3]; i++) {
        if (i == 0) kept = In[i] + 7;
        if (i > 0) sum += previous;
        previous = In[i] + 4;
        Out[5] = kept;
    }
    Out[6] = kept;
    Out[7] = sum;
    Out[8] = (ones | 0xff) & 0xff;

    uint table[3];
    table[In[2]] = 12;
    Out[9] = table[2];
    uint2 pair;
    set_first(pair);
    Out[10] = pair.x;
    uint unset;
    Out[11] = select(In[1] == 1, 4, unset);
    Out[12] = zero * In[0];
    uint4 picked;
    picked[In[1]] = 8;
    Out[13] = picked.y;
    uint2x2 square;
    square[In[1]][In[0]] = 2;
    Out[14] = transpose(square)[0][1];
}
