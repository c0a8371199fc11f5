// `&` promises min(A, lowbit(constant offset), lowbit(each run-time stride)).
// PUSH: 0 0 0
// EXPECT Out: 64 4 16 8 32 8 4  8 32 8 16  0 16 8 8
struct Pair { float2 a; float2 b; float2 c; };
struct Record { float first; float second; float2 third; float2 fourth; Pair pairs[4]; };
struct Push { vk::BufferPointer<Record, 64> record; uint index; };
[[vk::push_constant]] Push push;
[[vk::constant_id(0)]] const uint chosen = 0;
RWStructuredBuffer<uint> Out;
template <typename T, int A> uint promise(vk::BufferPointer<T, A> pointer) { return A; }

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<Record, 64> p = push.record;
    Out[0] = promise(&*p);
    Out[1] = promise(&p->second);
    Out[2] = promise(&p->fourth);
    Out[3] = promise(&p->pairs[0]);
    Out[4] = promise(&p->pairs[0].b);
    Out[5] = promise(&p->pairs[push.index].b);
    Out[6] = promise(&p->fourth[push.index]);
    Out[7] = promise(&p->pairs[chosen].b);
    Out[8] = promise(p + 4);
    Out[9] = promise(p + push.index);
    Out[10] = promise(&p[1].pairs[0].a.x);
    vk::BufferPointer<Record> plain = p;
    Out[11] = promise(plain);
    vk::BufferPointer<Record, 16> weaker = p;
    Out[12] = promise(push.index ? p : weaker);
    Out[13] = promise(&(&p->pairs[0])->b);
    Out[14] = promise(&p[1].first);
}
