// A header that is shared with C++ takes clang's branch, as it does in DXC.
// EXPECT Out: 3 7 0x7f7fffff 0x00800000 0x34000000 1 0xffffffff 0x7fefffff -125 5 26
#include "results.hlsli"

#if defined(__clang__) && defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
__extension__ typedef uint Word;
static __inline__ Word sum(__const Word a, __const__ Word b) { return a + b; }
#endif
#define LINE_OF_CALL(x) __LINE__

[numthreads(1, 1, 1)]
void main() {
    put(__clang_major__);
    put(__clang_minor__);
    put(asuint(__FLT_MAX__));
    put(asuint(__FLT_MIN__));
    put(asuint(__FLT_EPSILON__));
    put(asuint(__FLT_DENORM_MIN__));
    uint low, high;
    asuint(double(__DBL_MAX__), low, high);
    put(low);
    put(high);
    put(__FLT_MIN_EXP__);
    put(sum(2, 3));
    put(LINE_OF_CALL(
        1));
}
