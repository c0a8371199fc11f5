// Each call repeats the default argument, which has 4,096 terms.
RWStructuredBuffer<uint> Out;

#define FOUR(x) ((x) + (x) + (x) + (x))
#define MANY(x) FOUR(FOUR(FOUR(FOUR(x))))
uint same(uint x = MANY(FOUR(FOUR(Out[0])))) { return x; }

[numthreads(1, 1, 1)]
void main() { Out[0] = MANY(same()); }
