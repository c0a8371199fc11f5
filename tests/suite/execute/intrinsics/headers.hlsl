// The headers that need no `-I`.
// BUFFER Out: 0*15
#include "results.hlsli"
#include <enable_if>
#include <type_traits>
#include <vector_utils>

template <typename T> typename hlsl::enable_if<hlsl::is_vector<T>::value, int>::type rank(T) {
    return 1;
}

template <typename T> typename hlsl::enable_if<!hlsl::is_vector<T>::value, int>::type rank(T) {
    return 0;
}

template <typename T> void describe() {
    put(bool3(hlsl::is_arithmetic<T>::value, hlsl::is_arithmetic_vector<T>::value,
              hlsl::is_signed<T>::value));
}

[numthreads(1, 1, 1)]
void main() {
    describe<uint>();
    // EXPECT Out: 1 1 0
    describe<float2>();
    // EXPECT Out: 0 1 1
    describe<bool>();
    // EXPECT Out: 0 0 1
    put(int2(rank(1.0f), rank(int3(1, 2, 3))));
    // EXPECT Out: 0 1
    put(hlsl::slice<1, 2>(int4(5, 6, 7, 8)));
    // EXPECT Out: 6 7
    put(hlsl::slice<2>(int4(5, 6, 7, 8)));
    // EXPECT Out: 5 6
}
