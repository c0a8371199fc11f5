// EXPECT Out: 1 2 3 4 5 1 0 6 7 12 9 3 2 8 55 10 4 1
RWStructuredBuffer<uint> Out;

template <typename T> struct Kind { static const uint value = 1; };
template <typename T, int N> struct Kind<vector<T, N> > { static const uint value = 2; };
template <int N> struct Kind<vector<uint, N> > { static const uint value = 3; };
template <typename T, uint N> struct Kind<T[N]> { static const uint value = N; };
template <> struct Kind<bool> { static const uint value = 5; };

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };

template <bool B, typename T = void> struct If {};
template <typename T> struct If<true, T> { using type = T; };
template <typename T> typename If<Same<T, float>::value, uint>::type pick(T) { return 6; }
template <typename T> typename If<!Same<T, float>::value, uint>::type pick(T) { return 7; }

template <typename T, uint N = 2> struct Stack {
  T items[N];
  T sum();
  template <typename U> U first();
  static const uint bonus;
};
template <typename V, uint M> V Stack<V, M>::sum() {
  V total = 0;
  for (uint i = 0; i < M; i++) total += items[i];
  return total;
}
template <typename V, uint M> template <typename W> W Stack<V, M>::first() { return W(items[0]); }
template <typename V, uint M> const uint Stack<V, M>::bonus = M + 1;

template <typename T, uint N> uint count(T values[N]) { return N; }
template <typename T> uint later(T x);
template <typename U> uint later(U x) { return x * 2; }
template <uint N> uint triangular() { return N + triangular<N - 1>(); }
template <> uint triangular<0>() { return 0; }
template <typename T> using Pair = vector<T, 2>;
template <typename T> T total(Pair<T> pair) { return pair.x + pair.y; }
template <template <typename> class Trait, typename T> struct Apply { static const uint value = Trait<T>::value; };
template <typename T> static const uint bytes = sizeof(T);

[numthreads(1, 1, 1)]
void main() {
  Stack<uint, 3> stack = {3, 4, 5};
  Stack<float> floats = {9.5, 0};
  uint results[] = {Kind<int>::value, Kind<float3>::value, Kind<uint2>::value, Kind<int[4]>::value, Kind<bool>::value,
                    Same<int, int>::value, Same<int, uint>::value, pick(1.0f), pick(1), stack.sum(),
                    floats.first<uint>(), Stack<float>::bonus, count(floats.items), later(4u), triangular<10>(),
                    total(uint2(4, 6)), bytes<float>, Apply<Kind, float>::value};
  for (uint i = 0; i < 18; i++) Out[i] = results[i];
}
