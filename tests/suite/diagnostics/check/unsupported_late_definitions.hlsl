template <typename T> struct Outer {
    template <typename U> struct Inner;
    template <typename U> U pass(U x) { return x; }
};
template <typename T> template <typename U> struct Outer<T>::Inner { U value; };
template <> template <typename U> U Outer<int>::pass(U x) { return -x; }

[numthreads(1, 1, 1)]
void main() { Outer<float>::Inner<int> inner; }
