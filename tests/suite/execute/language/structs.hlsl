// EXPECT Out: 3 12 7 5 9 2 1 6 4 1 2 1
RWStructuredBuffer<uint> Out;

interface Counts { uint count(); };
struct Base {
  uint n;
  uint twice() { return later() * 2; }
  uint later() { return n; }
  uint which() { return 1; }
  uint which() const { return 2; }
};
struct Derived : Base, Counts {
  uint m;
  uint count() { return n + m; }
  uint twice() { return Base::twice() * 2; }
  uint operator()(uint by) { return m + by; }
  operator uint() { return 9; }
  static uint made;
  static uint make();
  struct Inner { uint value() { return limit; } };
  static const uint limit = 6;
};
uint Derived::made = 1;
uint Derived::make() { return ++made; }
void bump(inout Base base) { base.n++; }
uint sum(uint values[]) { return values[0] + values[1]; }
uint ticket(uint first) {
  static uint next = first;
  return next++;
}

[numthreads(1, 1, 1)]
void main() {
  Derived d = {2, 4};
  bump(d);
  const Base fixed = {0};
  Derived::Inner inner;
  uint pair[2] = {1, 3};
  Out[0] = d.n;
  Out[1] = d.twice();
  Out[2] = d.count();
  Out[3] = d(1);
  Out[4] = (uint)d.m + 5;
  Out[5] = Derived::make();
  Out[6] = d.which();
  Out[7] = inner.value();
  Out[8] = sum(pair);
  Out[9] = ticket(1);
  Out[10] = ticket(7);
  Out[11] = fixed.which() == 2;
}
