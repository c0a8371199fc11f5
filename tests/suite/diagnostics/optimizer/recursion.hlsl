RWStructuredBuffer<uint> Out;

uint odd(uint x);
uint even(uint x) { return x == 0 ? 1 : odd(x - 1); }
uint odd(uint x) { return x == 0 ? 0 : even(x - 1); }

[numthreads(1, 1, 1)]
void main() { Out[0] = even(Out[1]); }
