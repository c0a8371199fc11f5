// A function that ends without its result returns zero.
// RUN: -Wno-return-type
// BUFFER In: 0 1
// EXPECT Out: 0 7
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

uint seven_if(bool condition) {
    if (condition) return 7;
}

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) { Out[id] = seven_if(In[id]); }
