enum Twice { A };
enum Twice { B };
static int narrow : 3;
unorm int normalized;
void gap(int a = 1, int b) {}
void free() const {}
struct Sum {
  Sum operator+(Sum a, Sum b) { return a; }
  static Sum operator-(Sum a) { return a; }
};
template <int N> int get() { return N; }
template <> int get<0>() { return 1; }
template <> int get<0>() { return 2; }
interface Shape { float area; };
struct Flags { uint low : 4 : FLAGS; };
triangle float corner;
float uniformWithTypo = absent;

[numthreads(1, 1, 1)]
void main() { get<1.5>(); }
