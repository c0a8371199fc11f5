// Loops whose blocks merge in every way that the emitter knows.
// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-target-env=vulkan1.3
// BUFFER In: 5
// EXPECT Out: 10 32 6 7 3 10 112
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

uint next(uint i) {
    if (i == 1) return 3;
    return i + 1;
}

[numthreads(1, 1, 1)]
void main() {
    uint n = In[0], i, sum = 0;
    for (i = 0; i < n; ++i) sum += i;
    Out[0] = sum;

    sum = 1; i = 0;
    do { sum *= 2; } while (++i < n);
    Out[1] = sum;

    for (i = sum = 0; i < n; ++i) {
        if (i & 1) continue;
        sum += i;
    }
    Out[2] = sum;

    for (i = 0; ; i = next(i)) {
        if (i > n + 1) break;
    }
    Out[3] = i;

    for (i = 0; i < n; ++i) {
        if (i < 3) continue;
        break;
    }
    Out[4] = i;

    for (i = sum = 0; i < n; ++i)
        for (uint j = 0; j < i; ++j) ++sum;
    Out[5] = sum;

    for (i = sum = 0; i < n; ++i) {
        switch (i) {
        case 0: continue;
        case 1: sum += 100;
        case 2: sum += 1; break;
        case 4: sum += 10;
        }
    }
    Out[6] = sum;
}
