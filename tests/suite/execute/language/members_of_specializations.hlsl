// EXPECT Out: 1 2 3 4  5 6
#include "results.hlsli"

// A member that is defined outside belongs to the specialization that it spells, not to all that fit.
template <typename T, typename U> struct Pair { int kind(); };
template <typename T> struct Pair<T, T> { int kind(); };
template <typename T> struct Pair<vector<T, 2>, vector<T, 2> > { int kind(); };
template <typename T> struct Pair<T[2], int> { int kind(); };
template <typename T, typename U> int Pair<T, U>::kind() { return 1; }
template <typename T> int Pair<T, T>::kind() { return 2; }
template <typename T> int Pair<vector<T, 2>, vector<T, 2> >::kind() { return 3; }
template <typename T> int Pair<T[2], int>::kind() { return 4; }

template <typename T> struct Members {
  template <typename U> int kind();
  template <int N> int kind();
};
template <typename T> template <int N> int Members<T>::kind() { return 6; }
template <typename T> template <typename U> int Members<T>::kind() { return 5; }

template <typename T, typename U> int kindOf() { Pair<T, U> pair; return pair.kind(); }

[numthreads(1, 1, 1)]
void main() {
  put(kindOf<int, float>());
  put(kindOf<int, int>());
  put(kindOf<int2, int2>());
  put(kindOf<int[2], int>());
  Members<int> members;
  put(members.kind<int>());
  put(members.kind<0>());
}
