// EXPECT Out: 1 1 4  10 20 30  1 2  0 1 2 2  1 1 1  1  8 8
#include "results.hlsli"
template <typename T> struct Box { T x; };
template <typename T> struct Other { T x; };

// Through an alias, one of whose arguments cannot be deduced, or which adds a qualifier.
template <int N, typename T> using Padded = vector<T, N + 1>;
template <typename T> using Const = const T;
template <typename T> struct Kind { static const int value = 0; };
template <typename T> struct Kind<Padded<3, T> > { static const int value = 1; };
template <typename T> struct IsConst { static const int value = 0; };
template <typename T> struct IsConst<const T> { static const int value = 1; };
template <typename T> struct Stripped;
template <typename T> struct Stripped<Const<T> > { static const int value = 1 - IsConst<T>::value; T x; };

// From the base that has the written arguments.
struct End {};
template <int N, typename T, typename Next> struct Link : Next { T item; };
template <int N, typename T, typename Next> T get(Link<N, T, Next> link) { return link.item; }

template <template <typename> class C, typename T> int holders(C<T> a, C<T> b) { return 1; }
template <template <typename> class C, template <typename> class D, typename T> int holders(C<T> a, D<T> b) { return 2; }

template <int K> struct Outer {
    template <typename U> struct Inner { static const int value = 0; };
};
template <int K> template <typename U> struct Outer<K>::Inner<Box<U> > { static const int value = K; U a, b; };

// A base that depends on a parameter hides no outer name, however it names that parameter.
template <int N> struct Base { static const int k = 2; };
static const int k = 1;
template <uint N> struct Cast : Base<(int)N> { static const int value = k; };
template <int N> struct Chosen : Base<(N > 1 ? N : 1)> { static const int value = k; };
template <uint N> struct Constructed : Base<int(N)> { static const int value = k; };

template <template <typename> class C> struct Tag {};
template <typename T> int found(T tag) { return 0; }
namespace inner {
template <typename T> struct Own {};
int found(Tag<Own> tag) { return 1; }
}

struct Holder {
    struct { int2 inner; };
    int size() { return sizeof(inner); }
};

[numthreads(1, 1, 1)]
void main() {
    put(Kind<float4>::value); put(Stripped<const int>::value); put((int)sizeof(Box<int>::x));

    Link<0, int, Link<1, uint, Link<2, int, End> > > chain = { 30, 20, 10 };
    put(get<0>(chain)); put(get<1>(chain)); put(get<2>(chain));

    Box<int> box = { 0 };
    Other<int> other = { 0 };
    put(holders(box, box)); put(holders(box, other));

    put(Outer<1>::Inner<int>::value); put(Outer<1>::Inner<Box<int> >::value); put(Outer<2>::Inner<Box<int> >::value);
    put((int)sizeof(Outer<1>::Inner<Box<int> >) / 4);
    put(Cast<1>::value); put(Chosen<1>::value); put(Constructed<1>::value);
    Tag<inner::Own> tag;
    put(found(tag));
    Holder holder = (Holder)0;
    put(holder.size()); put((int)sizeof(Holder::inner));
}
