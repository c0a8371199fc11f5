// RUN: -HV 202x
struct A { int n; A(int m) { n = m; } };
struct B { explicit B(int m); };
union C { int n; float x; };
void by_reference(int& n) {}
template <typename T> void forward(T&& n) {}
template <typename... Ts> int fold(Ts... xs) { return (xs + ...); }
void branch() { if constexpr (true) {} }
int twice() -> int { return 2; }
