// A shader's own names win over the words of HLSL 202x, in every version.
// RUN: -HV 2021
// RUN: -HV 202x
// EXPECT Out: 2 3 4 5 6 7
#include "results.hlsli"

uint dot(uint x) { return 7; }
namespace hlsl {
uint max(uint a) { return a + 1; }
uint inside() { return dot(1u); }
}
namespace types {
struct constexpr { uint n; };
uint use() { constexpr value = {3}; constexpr const other = value; return other.n; }
}
uint const decltype(uint x) { return x + 1; }
template <typename T> auto never_used(T x) { return x; }
struct Fields { uint constexpr, hlsl; };

[numthreads(1, 1, 1)]
void main() {
    put(hlsl::max(1)); put(types::use()); put(decltype(3));
    uint constexpr = 5;
    put(constexpr);
    Fields fields = {constexpr, 1};
    put(fields.constexpr + fields.hlsl);
    put(hlsl::inside());
}
