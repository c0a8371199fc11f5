// BUFFER In: 0 1
// EXPECT Out: 0 1 0  1 1 2  20 3  0 5
StructuredBuffer<int> In;
RWStructuredBuffer<int> Out;
static int calls = 0;
bool yes() { calls++; return true; }
int count(int value) { calls++; return value; }

[numthreads(1, 1, 1)]
void main() {
    bool no = In[0], truth = In[1];
    Out[0] = no && yes();
    Out[1] = truth || yes();
    Out[2] = calls;
    Out[3] = truth && yes();
    Out[4] = no || yes();
    Out[5] = calls;
    Out[6] = no ? count(10) : count(20);
    Out[7] = calls;
    int divisor = In[0];
    Out[8] = divisor != 0 && 10 / divisor > 1;
    Out[9] = divisor == 0 ? 5 : 10 / divisor;
}
