// Names in parentheses, braces without `=`, and the scope after a qualified name.
// RUN: -no-warnings
// EXPECT Out: 1 2 3 4 5 6 7 8 9 10 11 12 3 2.0
// EXPECT Out: 3 4 0 0 5 6 7 8.0 9 2 0
// EXPECT Out: 30 4 8 41 7
#include "results.hlsli"
static const uint (one) = 1, ((two)) = 2;
typedef uint (Pair)[2];
struct Boxed { uint (value); uint (get)() { return value; } };
uint (add)(uint (a), const uint (b)[2]) { return a + b[1]; }
template <typename T> T (same)(T (x)) { T (copy) = x; return copy; }
uint ignore(uint x) { return x; }
// A function with the name of a type, and a parameter without a name.
namespace hiding { vector<uint, 2> Boxed(Pair) { return 0; } }

struct Mixed { int count; float weight; };
struct Ignored { uint field{1}; };
static const uint table[]{5, 6};
SamplerState linear_filter { Filter = MIN_MAG_MIP_LINEAR; };
Texture2D unused {};

static const uint N = 100;
struct Table {
  enum Kind { Small = 1, Large = 4 };
  typedef uint2 Entry;
  static const uint N = 3;
  static const uint values[N];
  static const uint kind;
  static const uint sizes[(Kind)2];
};
const uint Table::values[N] = {10, 20, 30};
const uint Table::kind = (Kind)4;
const uint Table::sizes[(Kind)2] = {sizeof(Entry), N};
template <uint First> struct Run { static const uint Count = 2; static const uint values[Count]; };
template <uint First> const uint Run<First>::values[Count] = {First, First + 1};
namespace space { static const uint M = 1; struct Row { static const uint cells[M]; }; }
const uint space::Row::cells[M] = {7};

[numthreads(1, 1, 1)]
void main() {
  put(uint2(one, two));
  uint (three) = 3, (four);
  four = 4;
  put(uint2(three, four));
  uint (row[2]) = {5, 6};
  vector<uint, 2> (both);
  both = uint2(row[0], row[1]);
  put(both);
  Boxed (box);
  box.value = 7;
  put(box.get());
  Pair (pair) = {0, 3};
  put(add(5, pair));
  for (uint (i) = 9; i < 11; ++i) put(i);
  unsigned (eleven) = 11;
  put(uint2(eleven, same(12)));
  // These stay casts and calls.
  put(uint(three));
  float2 cast = float2(float(one), float(two));
  put(cast.y);
  void(three);
  same<uint>(three);
  ignore(three), (four) = 4;

  int2 step{3, 4}, none{};
  put(int4(step, none));
  put(uint2(table[0], table[1]));
  Mixed mixed{7, 8};
  put(mixed);
  [unroll(mixed.count)] for (uint j{9}; j < 10; ++j) put(j);
  const uint length{2};
  uint zeros[length]{};
  put(uint2(length, zeros[1]));

  put(uint3(Table::values[2], Table::kind, Table::sizes[0]));
  put(uint2(Run<40>::values[1], space::Row::cells[0]));
}
