// EXPECT Out: 1 2  3 4  5 6  7 8  9  10 11  12 13
#include "results.hlsli"

// Each definition finds its own prototype, though they come in the other order.
template <typename T> int byKind();
template <int N> int byKind();
template <int N> int byKind() { return 2; }
template <typename T> int byKind() { return 1; }

template <bool B> struct Enable {};
template <> struct Enable<true> { using type = int; };
template <typename T> typename Enable<sizeof(T) == 4>::type byResult(T x);
template <typename T> typename Enable<sizeof(T) != 4>::type byResult(T x);
template <typename U> typename Enable<sizeof(U) != 4>::type byResult(U x) { return 4; }
template <typename U> typename Enable<sizeof(U) == 4>::type byResult(U x) { return 3; }

template <typename T> int byLength(T all[2]);
template <typename T> int byLength(T all[3]);
template <typename T> int byLength(T all[3]) { return 6; }
template <typename T> int byLength(T all[2]) { return 5; }

namespace a { struct Tag {}; }
namespace b { struct Tag {}; }
template <typename T> int byNamespace(T x, a::Tag tag);
template <typename T> int byNamespace(T x, b::Tag tag);
template <typename T> int byNamespace(T x, b::Tag tag) { return 8; }
template <typename T> int byNamespace(T x, a::Tag tag) { return 7; }

typedef int Whole;
template <typename T> int byAlias(T x, Whole y = 9);
template <typename T> int byAlias(T x, int y) { return y; }

struct Methods {
  template <typename T> int get(T x) const;
  template <typename T> int get(T x);
};
template <typename T> int Methods::get(T x) { return 10; }
template <typename T> int Methods::get(T x) const { return 11; }

template <typename T> struct Outer {
  struct Inner { T get(); };
  T get();
};
template <typename T> T Outer<T>::Inner::get() { return 13; }
template <typename T> T Outer<T>::get() { return 12; }

[numthreads(1, 1, 1)]
void main() {
  put(byKind<int>());
  put(byKind<0>());
  put(byResult(0));
  put(byResult(int2(0, 0)));
  int two[2] = {0, 0}, three[3] = {0, 0, 0};
  put(byLength(two));
  put(byLength(three));
  a::Tag first;
  b::Tag second;
  put(byNamespace(0, first));
  put(byNamespace(0, second));
  put(byAlias(0));
  Methods changing;
  const Methods fixed = {};
  put(changing.get(0));
  put(fixed.get(0));
  Outer<int> outer;
  Outer<int>::Inner inner;
  put(outer.get());
  put(inner.get());
}
