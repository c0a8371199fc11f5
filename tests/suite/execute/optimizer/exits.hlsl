// Exits that SPIR-V cannot take in one jump: out of two loops, and out of a switch in a scope.
// BUFFER In: 0 1 2 3 7
// EXPECT Out: 0 1 2 3 13  10 21 42 33 34  0 1 3 3 3
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

uint find(uint wanted) {
    for (uint row = 0; row < 4; row++)
        for (uint column = 0; column < 4; column++)
            if (row * 4 + column == wanted) return row * 10 + column;
    return 99;
}

uint classify(uint x) {
    uint sum = 0;
    switch (x) {
    case 0: return 10;
    case 1: sum += 1;
    case 2:
        if (x == 1) return 20 + sum;
        sum += 12;
        break;
    case 3: sum = 3; break;
    default: sum = 4;
    }
    return 30 + sum;
}

void count(uint limit, inout uint total) {
    for (uint i = 1; i < 100; i++) {
        switch (i) {
        case 3: return;
        default: if (i > limit) continue;
        }
        total += i;
    }
    total = 1000;
}

[numthreads(5, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Out[id] = find(In[id]);
    Out[5 + id] = classify(In[id]);
    uint total = 0;
    count(In[id], total);
    Out[10 + id] = total;
}
