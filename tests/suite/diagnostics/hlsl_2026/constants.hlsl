// RUN: -HV 202x
uint supplied;
uint plain() { return 1; }
constexpr uint divide(uint a, uint b) { return a / b; }
constexpr uint unset() { uint2 v; v.x = 1; return v.y; }
constexpr uint element(uint i) { uint all[2] = {1, 2}; return all[i]; }
constexpr uint later();
constexpr uint checked(uint n) { assert(n < 3); return n; }
constexpr uint endless(uint n) { return endless(n + 1); }
struct Bits { uint low : 3; };

constexpr uint a = supplied + 1;
constexpr uint b = plain();
constexpr uint c = divide(1, 0);
constexpr uint d = unset();
static float e[element(2)];
static_assert(later());
constexpr uint f = checked(3);
constexpr float g = sqrt(-1.0);
constexpr float h = ddx(1.0);
constexpr uint i = endless(0);
constexpr Bits j = {1};
constexpr uint k;
constexpr groupshared uint l = 1;
[[vk::constant_id(0)]] constexpr uint m = 1;
struct S { constexpr uint field; };
void parameter(constexpr uint n) {}
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { constexpr uint n = id; }
