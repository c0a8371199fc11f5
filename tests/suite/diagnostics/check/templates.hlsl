template <typename T> struct Box { typename T::type item; };
template <typename T> T halve(T x) { return x.half; }
template <typename T> T quarter(T x) { return halve(halve(x)); }
template <typename A, typename B> struct Pick {};
template <typename A> struct Pick<A, int> {};
template <typename B> struct Pick<int, B> {};

[numthreads(1, 1, 1)]
void main() {
  Box<float> box;
  Box<float, int> other;
  Pick<int, int> pick;
  quarter(1.0f);
}
