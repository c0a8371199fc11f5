// Each function gives the same at compile time and on the device, where its argument comes from `In`.
// RUN: -HV 2026
// RUN: -HV 202x -fspv-debug=vulkan-with-source -fsanitize=all
// EXPECT Out: 111 111  1012 1012  25 25  4213 4213  39.0 39.0  147 147  75 75  12.5 12.5
// BUFFER In: 3
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;

constexpr uint collatz(uint n) {
    uint steps = 0;
    for (n *= 9; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2;
    return steps;
}

constexpr uint branches(uint n) {
    uint total = 0, i = 0;
    do {
        switch (i) {
        case 0: total += 1;
        case 1: total += 5; break;
        case 2: continue;
        default: total += 1000;
        }
        if (total > 1000) return total + 1;
    } while (++i <= n);
    return 0;
}

constexpr uint primes(uint n) {
    bool composite[100] = (bool[100])0;
    uint count = 0;
    for (uint i = 2; i < 97 + n; i++) {
        if (composite[i]) continue;
        count++;
        for (uint j = i * i; j < 100; j += i) composite[j] = true;
    }
    return count;
}

constexpr uint swizzles(uint n) {
    uint4 v = uint4(1, 2, n, 4);
    v.xw = v.wx;
    v.zw.yx = v.zw;
    return dot(v, uint4(1000, 100, 10, 1));
}

constexpr float matrices(float n) {
    float2x3 m = {1, 2, n, 4, 5, 6};
    m._m00 += 1;
    float2 v = mul(m, float3(1, 1, 2));
    return v.x + v.y + transpose(m)[2][1] + determinant((float2x2)m);
}

enum class Kind { Small = 7, Large = 100 };
struct Base { uint total; constexpr void add(uint n) { total += n; } };
struct Tally : Base {
    Kind kind;
    uint2 pairs[2];
    constexpr uint sum() const { return total + (uint)kind + pairs[1].y; }
    constexpr Tally operator+(uint n) { Tally copy = this; copy.add(n); return copy; }
};
constexpr uint structs(uint n) {
    Tally tally = {1, Kind::Large, 2, 3, 4, 40};
    tally.add(n);
    return (tally + n).sum();
}

constexpr void divide(uint n, uint by, out uint quotient, out float rest) { quotient = n / by; rest = n % by; }
template <typename T> constexpr void exchange(inout T a, inout T b) { T t = a; a = b; b = t; }
constexpr uint outputs(uint n) {
    uint2 parts;
    divide(50 + n + 4, 10, parts.x, parts.y);
    uint2 other = 0;
    exchange(parts.yx, other);
    return other.x * 10 + other.y + parts.x;
}

constexpr float intrinsics(float n) {
    float whole, fraction = modf(n + 0.5, whole);
    return length(float2(n, 4)) + saturate(n) + countbits((uint)n) + firstbithigh(4u) + fraction + fmod(whole + 3, 4);
}

#define BOTH(function) { constexpr auto ahead = function(3); put(ahead); put(function(In[0])); }

[numthreads(1, 1, 1)]
void main() {
    BOTH(collatz) BOTH(branches) BOTH(primes) BOTH(swizzles)
    BOTH(matrices) BOTH(structs) BOTH(outputs) BOTH(intrinsics)
}
