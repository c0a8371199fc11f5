// EXPECT Out: 1 2 2 2  1 1 1  1 2  1 1 2 2  3  1 2
#include "results.hlsli"

struct Base { int x; };
struct Derived : Base {};
int pick(float x) { return 1; }
int pick(float3 v) { return 1; }
int pick(Base b) { return 1; }

template <typename T> int dependent(T x) { return pick(x); }
template <typename T> int throughLocal(T x) { T copy = x; return pick(copy + 1); }

template <typename T> int fixedLocal(T x) { int3 v = x; return pick(v); }
template <typename T> int fixedCast(T x) { return pick((int3)x); }
template <typename T> int qualified(T x) { return ::pick(x); }

template <typename T> struct Holder {
  T value;
  int inside() { return pick(value); }
  int outside();
  template <typename U> int member(U x) { return pick(x); }
};
template <typename T> int definedLate(T x);
template <typename T> int onlyLater(T x) { return unseen(x); }
int withDefault(int x = pick(1));

namespace inner {
int pick(float x) { return 1; }
template <typename T> int dependent(T x) { return pick(x); }
int pick(int3 v) { return 4; }
}

int pick(int x) { return 2; }
int pick(int3 v) { return 2; }
int pick(Derived d) { return 2; }
int withDefault(int x) { return x; }
int unseen(int x) { return 3; }

template <typename T> int Holder<T>::outside() { return pick(value); }
template <typename T> int definedLate(T x) { return pick(x); }

namespace used { int pick(uint x) { return 5; } }
using namespace used;

[numthreads(1, 1, 1)]
void main() {
  int3 v = 0;
  // A scalar has no namespace. Vectors and global structs bring in the later global functions.
  put(dependent(0));
  put(dependent(v));
  put(dependent((Derived)0));
  put(throughLocal(v));

  // A call that depends on no parameter is settled where it stands, and so is a qualified one.
  put(fixedLocal(v));
  put(fixedCast(v));
  put(qualified(v));

  put(dependent(0u));
  put(inner::dependent(v));

  Holder<int> holder = {0};
  put(holder.inside());
  put(holder.member(0));
  put(holder.outside());
  put(definedLate(0));

  put(onlyLater(0));

  put(withDefault());
  put(withDefault(pick(int(1))));
}
