// Each of 128 instances nests five branches around the next.
RWStructuredBuffer<uint> Out;

template <uint N> void descend() {
    if (Out[0]) if (Out[1]) if (Out[2]) if (Out[3]) if (Out[4]) descend<N - 1>();
}
template <> void descend<0>() { Out[0] = 1; }

[numthreads(1, 1, 1)]
void main() { descend<128>(); }
