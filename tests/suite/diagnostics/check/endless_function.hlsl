template <uint N> uint up() { return up<N * 2>() + up<N * 2 + 1>() + up<N + 7>(); }

[numthreads(1, 1, 1)]
void main() { up<1>(); }
