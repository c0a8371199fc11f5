// Of the templates that fit, the one that C++ orders first is chosen, however many parts the others have.
// EXPECT Out: 1 2 1 2  1 1 2 1 2  1 1 1 1  1 2 1 2  7
#include "results.hlsli"
template <typename T> struct Box { T x; };
template <typename T> using Twice = Box<Box<T> >;

template <typename A, typename B> struct Kind;
template <typename B> struct Kind<float3, B> { static const int value = 1; };
template <int N, typename B> struct Kind<vector<float, N>, B> { static const int value = 2; };
template <typename B> struct Kind<int[2], B> { static const int value = 1; };
template <int N, typename B> struct Kind<int[N], B> { static const int value = 2; };

template <typename A> int shape(float3 v, A a) { return 1; }
template <int N, typename A> int shape(vector<float, N> v, A a) { return 2; }
template <typename T> int unused_default(Box<T> box) { return 1; }
template <typename T> int unused_default(T x, int level = 0) { return 2; }
template <typename T> int aliased(Twice<T> box) { return 1; }
template <typename T> int aliased(Box<T> box) { return 2; }

template <typename T> int held(Box<T> box) { return 1; }
template <template <typename> class C, typename T> int held(C<T> box) { return 2; }
template <typename T, typename A> int same(T a, T b, float2 c, A d) { return 1; }
template <typename T, typename U, int N, typename A> int same(T a, U b, vector<float, N> c, A d) { return 2; }
template <typename A> int lengths(int a[2], A b) { return 1; }
template <int N, typename A> int lengths(int a[N], A b) { return 2; }
template <typename A> int specialized(float3 v, A a) { return 0; }
template <int N, typename A> int specialized(vector<float, N> v, A a) { return 2; }
template <> int specialized(float3 v, int a) { return 1; }

// Both specializations fit `Box<int>`, and each has its own members.
template <typename T> struct Other { T x; };
template <typename T> struct Holder;
template <template <typename> class C, typename T> struct Holder<C<T> > { static int kind(); static const int value; };
template <typename T> struct Holder<Box<T> > { static int kind(); static const int value; };
template <template <typename> class C, typename T> int Holder<C<T> >::kind() { return 2; }
template <typename T> int Holder<Box<T> >::kind() { return 1; }
template <template <typename> class C, typename T> const int Holder<C<T> >::value = 2;
template <typename T> const int Holder<Box<T> >::value = 1;

struct Colour { int bits; static const Colour red; };
const Colour Colour::red = { 7 };

[numthreads(1, 1, 1)]
void main() {
    put(Kind<float3, int>::value); put(Kind<float2, int>::value);
    put(Kind<int[2], int>::value); put(Kind<int[3], int>::value);

    Box<int> box = { 0 };
    Twice<int> nested = { 0 };
    put(shape((float3)0, 1)); put(unused_default(box)); put(unused_default(1));
    put(aliased(nested)); put(aliased(box));

    int pair[2] = { 0, 0 };
    put(held(box)); put(same(1u, 2u, (float2)0, 1)); put(lengths(pair, 1)); put(specialized((float3)0, 1));

    put(Holder<Box<int> >::kind()); put(Holder<Other<int> >::kind());
    put(Holder<Box<int> >::value); put(Holder<Other<int> >::value);
    put(Colour::red.bits);
}
