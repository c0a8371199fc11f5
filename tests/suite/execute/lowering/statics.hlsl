// Initializers run in order. One that nothing needs still runs if it has an effect.
// BUFFER In: 5
// EXPECT Out: 6 12 0 77 3 30
StructuredBuffer<int> In;
RWStructuredBuffer<int> Out;
int mark() { Out[3] = 77; return 0; }
static int first = In[0] + 1;
static int second = first * 2;
static int zero[3];
static int unused = mark();
static const int3 TABLE[2] = { int3(1, 2, 3), int3(10, 20, 30) };
int count() { static int calls; return ++calls; }

[numthreads(1, 1, 1)]
void main() {
    Out[1] = second;
    Out[0] = first;
    Out[2] = zero[In[0] - 4];
    count(); count();
    Out[4] = count();
    Out[5] = TABLE[In[0] - 4].z;
}
