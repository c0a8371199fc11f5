constexpr uint four = 4;
constexpr uint twice(uint n) { return 2 * n; }
template <typename... Ts> struct List {};
decltype(1) one;
auto trailing() -> int { return 1; }
auto deduced() { return 1; }
struct Handle { explicit operator bool() { return true; } };
[numthreads(1, 1, 1)] void main() { hlsl::max(1, 2); }
