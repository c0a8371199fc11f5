template <uint N> struct Up { static const uint value = Up<N + 1>::value; };

[numthreads(Up<0>::value, 1, 1)]
void main() {}
