// RUN: -HV 202x -Wdxc-compat -WX
constexpr uint four = 4; // <- W0305
constexpr uint twice(uint n) { return 2 * n; } // <- W0305
template <typename... Ts> struct List {}; // <- W0305
static decltype(1) one; // <- W0305
auto trailing() -> int { return 1; } // <- W0305
auto deduced() { return 1; } // <- W0305
RWBuffer<uint> values;

[numthreads(1, 1, 1)]
void main() {
    auto two = 2;
    values[0] = hlsl::max(one, two); // <- W0305
}
