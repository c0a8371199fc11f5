// An enumerator keeps its value until it is stored or computed with. Then it is an `int`, as in DXC.
// BUFFER Out: 0*28
// BUFFER In: 2
// EXPECT Out: 2147483648.0 0x80000000 0 2147483648.0 4294967296.0 2147483648.0 2147483648.0 1.0
// EXPECT Out: 0x40000000 0x7fffffff 2147483648.0 -1.0 0x80000000 0 1 1
// EXPECT Out: 0x80000000 1 -2147483648.0 2 -2 1 -1.0 1 1
// EXPECT Out: 0x80000002 0 2147483648.0
#include "results.hlsli"
StructuredBuffer<uint> In : register(t1);

enum Flags { First = 1, Last = 0x80000000 };
enum Derived { Top = 1u << 31, Below = Top >> 1, All = 0xFFFFFFFF, Half = All / 2 };
enum Counted { Greatest = 0x7FFFFFFF, Next };
enum BothSigns { Minus = -1, Large = 0x80000000 };
enum Wide { Low = 1, High = 0x100000000 };
enum Small { One = 1, Two = 2 };
enum Signed { MinusTwo = -2 };
enum Stated : uint { Unit = 1 };
enum StatedTop : uint { Highest = 0x80000000 };
struct Fields { Small small : 2; Signed negative : 2; };
static const Flags named = Last;

[numthreads(1, 1, 1)]
void main() {
  put((float)Last);
  put((uint64_t)Last);
  put(float3(Last | First, All, named));
  float2 listed = {Last, First};
  put(listed);

  put(uint2(Below, Half));
  put(float2(Next, Minus));
  put((int64_t)Large);
  put((uint64_t)(High | Low));

  Flags stored = In[0] ? Last : First;
  put(uint2(stored, stored == Last));
  put((float)stored);
  Fields fields = {(Small)In[0], MinusTwo};
  put(int2(fields.small, fields.negative));
  // An enum whose enumerators fit an `int` takes the type of the other operand.
  put((uint)(-(int)In[0] < Unit));
  put((float)(Unit - 2));
  put((uint)(Highest > 0));
  put((uint)(stored >> 31));

  uint64_t mask = In[0];
  float sum = In[0];
  put(mask |= Last);
  put(sum += Last);
}
