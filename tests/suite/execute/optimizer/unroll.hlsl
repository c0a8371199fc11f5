// Unrolling keeps `break` and `continue`, and gives up cleanly on an unknown or excessive count.
// BUFFER In: 0 2 9
// EXPECT Out: 0 0 3 5000 0  3 1 3 5000 2  15 36 3 5000 8
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

[numthreads(3, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint n = In[id], sum = 0, unknown = 0, once = 0, many = 0, odd = 0;
    [unroll] for (uint i = 0; i < 6; i++) {
        if (i > n) break;
        sum += i;
    }
    [unroll] for (uint j = 0; j < n; j++) unknown += j;
    do {
        once += 3;
        if (n < 100) break;
        once = 50;
    } while (false);
    [unroll] for (uint k = 0; k < 5000; k++) many++;
    [unroll] for (uint m = 0; m < 8; m++) {
        if (m >= n) continue;
        odd++;
    }
    uint results[] = {sum, unknown, once, many, odd};
    [unroll] for (uint r = 0; r < 5; r++) Out[id * 5 + r] = results[r];
}
