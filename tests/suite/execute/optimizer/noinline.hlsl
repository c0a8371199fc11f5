// Functions that stay calls take places and resources, and share statics with their callers.
// BUFFER A: 1 2
// BUFFER B: 30 40
// EXPECT Out: 2 40 11 5 106 7 4
StructuredBuffer<uint> A;
StructuredBuffer<uint> B;
RWStructuredBuffer<uint> Out;
static uint calls = 0;
groupshared uint words[2];

[noinline] uint read(StructuredBuffer<uint> from, uint index) { return from[index]; }

[noinline] void add(inout uint to, uint amount) {
    to += amount;
    calls++;
}

[numthreads(1, 1, 1)]
void main() {
    uint one = A[0];
    Out[0] = read(A, one);
    StructuredBuffer<uint> chosen = A;
    if (one == 1) chosen = B;
    Out[1] = read(chosen, one);

    uint pair[2] = {5, 6};
    add(pair[one], 5);
    Out[2] = pair[1];
    Out[3] = pair[0];
    words[one] = 100;
    add(words[one], 6);
    Out[4] = words[1];
    add(Out[5], 3);
    add(Out[5], 4);
    Out[6] = calls;
}
