// An explicit specialization is found whatever the spelling of its arguments.
// EXPECT Out: 1 2 0 3 4 4 5 0 6
#include "results.hlsli"

template <int N> struct ByValue { static const uint id = 0; };
template <> struct ByValue<-1> { static const uint id = 1; };
template <> struct ByValue<2u> { static const uint id = 2; };

template <typename T, uint N = 3> struct ByType { static const uint id = 0; };
template <typename T> struct ByType<T, 1> { static const uint id = 3; };
template <> struct ByType<float2x2> { static const uint id = 4; };
template <> struct ByType<float2x2, 1> { static const uint id = 5; };
typedef row_major float2x2 Rows;

template <typename T> const static uint tag = 0;
template <> const static uint tag<int> = 6;

[numthreads(1, 1, 1)]
void main() {
    put(ByValue<1 - 2>::id);
    put(ByValue<2>::id);
    put(ByValue<3>::id);
    put(ByType<int, 1>::id);
    put(ByType<matrix<float, 2, 2>, 3>::id);
    put(ByType<Rows>::id);
    put(ByType<Rows, true>::id);
    put(ByType<const float2x2>::id);
    put(tag<int>);
}
