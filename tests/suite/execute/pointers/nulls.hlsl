// MEMORY Data: 1 1 1 1 1 1
// PUSH: @Data
// EXPECT Data: 0 0 0 0 7 _
// EXPECT Out: 1 1 1 1 1 1 1 0 3
typedef vk::BufferPointer<uint> Pointer;
struct Pair { Pointer first; Pointer second; uint tag; };
struct Push { vk::BufferPointer<Pair> pair; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;
static Pointer table[2];
Pointer none() { return {}; }
bool is_null(Pointer p) { return !p; }

[numthreads(1, 1, 1)]
void main() {
    Pointer p = &push.pair->tag;
    Out[0] = p && push.pair;
    p = {};
    Out[1] = p.IsNull();
    Out[2] = none() == nullptr;
    Out[3] = is_null({});
    Out[4] = ((Pair)0).second.IsNull();
    Out[5] = table[Out[0]].IsNull();
    Out[6] = p || push.pair;
    Out[7] = p ? 1 : 0;
    Pair pair = { {}, nullptr, 7 };
    *push.pair = pair;
    uint nullptr = 3;
    Out[8] = nullptr;
}
