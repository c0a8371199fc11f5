struct Later;
typedef Later Pair[2];
static Pair early;

struct Later { uint count; uint items[]; };
StructuredBuffer<Pair> Pairs;

struct Nested { Nested inner[2]; };

[numthreads(1, 1, 1)]
void main() {}
