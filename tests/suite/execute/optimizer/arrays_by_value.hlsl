// An array that is passed by value is read in place only while the original stays unchanged.
// BUFFER In: 0 1 2
// EXPECT Out: 60 20 60 60 7
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

uint sum(uint words[3]) {
    uint total = 0;
    for (uint i = 0; i < In[2] + 1; i++) total += words[i];
    return total;
}

uint after_store(uint copy[3], inout uint original[3]) {
    original[In[1]] = 7;
    return copy[In[1]];
}

uint before_store_in_loop(uint copy[3], inout uint original[3]) {
    uint total = 0;
    for (uint i = 0; i < In[2] + 1; i++) {
        total += copy[i];
        original[(i + 1) % 3] = 0;
    }
    return total;
}

void fill(out uint words[3]) {
    for (uint i = 0; i < 3; i++) words[In[i]] = 10 * (i + 1);
}

[numthreads(1, 1, 1)]
void main() {
    uint a[3], b[3];
    fill(a), fill(b);
    Out[0] = sum(a);
    uint kept[3] = a;
    Out[1] = after_store(a, a);
    Out[2] = before_store_in_loop(b, b);
    Out[3] = sum(kept);
    Out[4] = a[In[1]];
}
