// Each declaration may add defaults, which use that declaration's names.
// EXPECT Out: 123 423 453 12 32 7 24 44 8
RWStructuredBuffer<uint> Out;

uint digits(uint a, uint b, uint c = 3);
uint digits(uint a, uint b = 2, uint c);
uint digits(uint a = 1, uint b, uint c) { return a * 100 + b * 10 + c; }

struct Pair { uint get(uint a, uint b = 2); };
uint Pair::get(uint a = 1, uint b) { return a * 10 + b; }

template <uint N> uint number();
template <uint N = 7> uint number() { return N; }

template <uint A, uint B = A * 2> struct Two;
template <uint A = 2, uint B> struct Two;
template <uint B, uint A> struct Two { static const uint value = B * 10 + A; };

uint first(uint values[], uint scale);
uint first(uint values[], uint scale = 2) { return values[0] * scale; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = digits();
    Out[1] = digits(4);
    Out[2] = digits(4, 5);
    Pair pair;
    Out[3] = pair.get();
    Out[4] = pair.get(3);
    Out[5] = number();
    Out[6] = Two<>::value;
    Out[7] = Two<4, 4>::value;
    uint values[2] = {4, 5};
    Out[8] = first(values);
}
