// A shader's own declarations and macros hide the names that pointers have brought.
// EXPECT Out: 5 8 3 300 4 16
#include "results.hlsli"
uint offsetof(uint a, uint b) { return a + b; }
#define alignof(x) (2 * (x))
typedef uint uint8_t;
struct int8_t { uint stride_of; };
struct Pair { float a; float3 b; };

[numthreads(1, 1, 1)]
void main() {
    put(offsetof(2, 3));
    put(alignof(4));
    int8_t own = {3};
    put(own.stride_of);
    uint8_t wide = 300;
    put(wide);
    uint uint8_t2 = 4;
    put(uint8_t2);
    put(vk::stride_of<Pair>);
}
