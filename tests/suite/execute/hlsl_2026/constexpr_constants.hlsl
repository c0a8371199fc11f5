// What `constexpr` gives can stand wherever a constant can, and may come from recursion.
// RUN: -HV 202x
// EXPECT Out: 120 55 24 8 6 1 9 16 2 1 3 3.0 20 1 2 7 1 4
// BUFFER In: 3
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;

constexpr uint factorial(uint n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr uint fibonacci(uint n) { if (n < 2) return n; return fibonacci(n - 1) + fibonacci(n - 2); }
constexpr bool is_odd(uint n);
constexpr bool is_even(uint n) { return n == 0 || is_odd(n - 1); }
constexpr bool is_odd(uint n) { return n != 0 && is_even(n - 1); }
static_assert(is_even(10) && is_odd(factorial(1)) && countbits(7u) == 3);

template <typename T> constexpr T power(T x, uint n = 3) { return n ? x * power(x, n - 1) : 1; }
template <uint N> struct Box {
    static constexpr uint twice() { return 2 * N; }
    static constexpr uint size = twice();
};
template <uint N> constexpr uint factorial_of = factorial(N);
enum Level { Low = factorial(3) };

struct Squares { uint of[5]; };
constexpr Squares squares() { Squares all; for (uint i = 0; i < 5; i++) all.of[i] = i * i; return all; }
constexpr Squares table = squares();
constexpr float3 axes[] = {normalize(float3(0, 2, 0)), cross(float3(0, 3, 0), float3(0, 0, 1))};
static const uint plain = factorial(2);
static const uint counted = countbits(7u);
constexpr uint bits = counted;

struct Picky { uint n; constexpr uint which() { return 1; } constexpr uint which() const { return 2; } };
constexpr Picky picky = {0};
struct Counter { uint n; constexpr uint size() const { return 2; } constexpr uint reset() { n = 4; return 1; } };
static_assert(pow(0.0, 2.2) == 0 && abs(tanh(1.0) - 0.7615942) < 1e-6 && abs(atan2(-1.0, 0.0) + 1.5707963) < 1e-6);
constexpr int checked(int a) { assert(a > 0, "bad"); assert(a < 9, "%d is large", a); return a; }
static_assert(checked(1) == 1);
struct Flags { uint low : factorial(3); };

[numthreads(factorial(1), 1, 1)]
void main() {
    put(factorial(5));
    put(fibonacci(10));
    put(factorial_of<4>);
    put(power(2u));
    put((uint)Low);
    switch (In[0] * 2) { case factorial(3): put(1); break; default: put(0); }
    put(table.of[In[0]]);
    uint cells[table.of[plain]];
    put(sizeof(cells));
    put(Box<factorial(1)>::size);
    constexpr uint local = is_even(factorial(3));
    put(local);
    put(bits);
    put(axes[In[0] - 2].x);
    put(sizeof(uint[Box<2>::twice() + 1]));
    Picky changing = {0};
    put(changing.which());
    put(picky.which());
    Flags flags = {64 + 7};
    put((uint)flags.low);
    Counter counter = {In[0]};
    static_assert(counter.size() == 2);
    put(counter.reset());
    put(counter.n);
}
