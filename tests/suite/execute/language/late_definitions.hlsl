// A definition outside its template need not repeat the spelling of its declaration.
// EXPECT Out: 1 2 3 4 15 26 7 8
RWStructuredBuffer<uint> Out;

template <typename T> using Pair = vector<T, 2>;
template <typename T, typename Unused = void> struct Kind { uint get(); };
template <typename T> struct Kind<vector<T, 2>, void> { uint get(); };
template <typename T> struct Kind<vector<T, 3>, void> { uint get(); };
template <typename T, typename Unused> uint Kind<T, Unused>::get() { return 1; }
template <typename T> uint Kind<Pair<T>, void>::get() { return 2; }
template <typename T> uint Kind<vector<T, 3> >::get() { return 3; }

struct Plain {
    template <typename T> using Same = T;
    template <typename T> Same<T> pass(T x);
};
template <typename T> T Plain::pass(T x) { return x; }

template <typename T> Pair<T> twice(T x);
uint eight() { return twice(4u).y; }
template <typename T> vector<T, 2> twice(T x) { return vector<T, 2>(x, x + x); }

template <uint N> struct Outer {
    struct Inner;
    static const uint tens = N * 10;
};
template <uint M> struct Outer<M>::Inner {
    uint ones;
    uint sum() { return tens + ones; }
    uint plus(uint x);
};
template <uint K> uint Outer<K>::Inner::plus(uint x) { return K + x; }

[numthreads(1, 1, 1)]
void main() {
    Kind<float> one;
    Kind<float2> two;
    Kind<float3> three;
    Plain plain;
    Outer<1>::Inner a = {5};
    Outer<2>::Inner b = {6};
    Out[0] = one.get();
    Out[1] = two.get();
    Out[2] = three.get();
    Out[3] = plain.pass(4u);
    Out[4] = a.sum();
    Out[5] = b.sum();
    Out[6] = b.plus(5);
    Out[7] = eight();
}
