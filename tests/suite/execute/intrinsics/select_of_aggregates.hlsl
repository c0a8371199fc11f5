// BUFFER Out: 0*9
// BUFFER In: 1
// BUFFER Other: 70
// EXPECT Out: 1 2.0 3 4.0 7 8 70 2 99
#include "results.hlsli"
StructuredBuffer<uint> In : register(t1);
StructuredBuffer<uint> Other : register(t2);

struct Pair { uint count; float weight; };
struct Own { uint value; };
static uint calls;
Pair counted(Pair pair) { ++calls; return pair; }

namespace mine {
// A shader's own `select` keeps its calls.
Own select(bool condition, Own then, Own otherwise) { return (Own)99; }
uint use(Own own) { return select(true, own, own).value; }
}

[numthreads(1, 1, 1)]
void main() {
  bool yes = In[0];
  Pair a = {1, 2}, b = {3, 4};
  put(select(yes, a, b));
  put(select(!yes, counted(a), counted(b)));
  uint low[2] = {5, 6}, high[2] = {7, 8};
  uint chosen[2] = select(yes, high, low);
  put(uint2(chosen[0], chosen[1]));
  put(select(yes, Other, In)[0]);
  put(calls);
  put(mine::use((Own)1));
}
