// EXPECT Out: 1 2 3 4  16 7  21 42  1 2  11 12  2 3
// BUFFER In: 20
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Nested {
  int first;
  struct {
    int second;
    struct { int third; };
  };
  int fourth;
  int inner() { return second + third; }
};

// A static member gets its value where it is defined, not where it is declared.
struct Late { static int value; };
static int before = In[0] + 1;
int Late::value = before;
static int after = Late::value * 2;

// A method changes even a `const` object.
struct Counter {
  int count;
  int next() { return ++count; }
  int nextOfConst() const { return next(); }
};
void putTwice(const Counter counter) {
  put(counter.next());
  put(counter.next());
}

struct Shape {
  int sides() { return 1; }
  int sides(int more) { return 1 + more; }
};
struct Lens : Shape {
  using Shape::sides;
  int sides() { return 2; }
};

[numthreads(1, 1, 1)]
void main() {
  Nested nested = {1, 2, 3, 4};
  put(nested);
  put(sizeof(Nested));
  nested.third = 5;
  put(nested.inner());

  put(Late::value);
  put(after);

  Counter counter = {0};
  putTwice(counter);
  counter.count = 10;
  put(counter.nextOfConst());
  put(counter.nextOfConst());

  Lens lens;
  put(lens.sides());
  put(lens.sides(2));
}
