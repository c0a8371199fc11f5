// BUFFER In: 0 1 2 3
// EXPECT Out: 11 20 3 103
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;
enum Flags { None, A = 1, B = A << 1, Next };
enum class Mode : uint { First, Second, Third, Fourth };

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint result = 0;
  switch ((Mode)In[id]) {
    case Mode::First:
      uint kept = 11;
      result = kept;
      break;
    case Mode::Second: {
      kept = 20;
      result = kept;
      break;
      default:
        result = 100;
    }
    case Mode::Third:
      Flags both = A | B;
      result += both == Next ? both : None;
  }
  Out[id] = result;
}
