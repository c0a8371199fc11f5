// RUN: -HV 202x
// RUN: -HV 202x -fspv-debug=vulkan-with-source
// EXPECT Out: 14 0 3  1 2 3 2  1.0 2.0 3.0  4 6  11 12  32  1 2.5 7  8 1 4 30  14  1 2 3  6 3.5 2 3  9  5 2
// BUFFER In: 10
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;

uint sum() { return 0; }
template <typename T, typename... Rest> uint sum(T first, Rest... rest) { return first + sum(rest...); }
template <typename... All> uint count(All... all) { return sizeof...(all); }

template <typename... Ts> uint order(Ts...) { return 3; }
template <typename T, typename U, typename... Ts> uint order(T, U, Ts...) { return 2; }
template <typename T, typename U> uint order(T, U) { return 1; }

template <typename T, typename... Ts> vector<T, 1 + sizeof...(Ts)> join(T x, Ts... xs) {
    return vector<T, 1 + sizeof...(Ts)>(x, xs...);
}
template <int... Ns> int total(vector<int, Ns>... vs) { return sum(Ns...); }
template <typename... Ts> void bump(inout Ts... xs) { int each[] = {0, (++xs, 0)...}; }
template <uint... Ws> struct Weights {
    template <typename... Ts> static uint apply(Ts... xs) { return sum((Ws * xs)...); }
};

template <typename... Ts> struct Tuple;
template <> struct Tuple<> {};
template <typename H, typename... Ts> struct Tuple<H, Ts...> {
    H head;
    Tuple<Ts...> tail;
    uint with(H first, Ts... rest);
};
template <typename H, typename... Ts> uint Tuple<H, Ts...>::with(H first, Ts... rest) { return head + sum(rest...); }
template <uint I, typename... Ts> struct At;
template <typename H, typename... Ts> struct At<0, H, Ts...> {
    using type = H;
    static H get(Tuple<H, Ts...> t) { return t.head; }
};
template <uint I, typename H, typename... Ts> struct At<I, H, Ts...> {
    using type = typename At<I - 1, Ts...>::type;
    static type get(Tuple<H, Ts...> t) { return At<I - 1, Ts...>::get(t.tail); }
};
template <uint I, typename... Ts> auto get(Tuple<Ts...> t) { return At<I, Ts...>::get(t); }
template <typename... Ts> Tuple<Ts...> make_tuple(Ts... xs) { Tuple<Ts...> t = {xs...}; return t; }
template <typename... Ts> using Pairs = Tuple<vector<Ts, 2>...>;
template <typename... As, typename... Bs> uint lengths(Tuple<As...>, Tuple<Bs...>) { return 10 * sizeof...(As) + sizeof...(Bs); }

template <uint... Is> struct Indices {};
template <uint N, uint... Is> struct Make : Make<N - 1, N - 1, Is...> {};
template <uint... Is> struct Make<0, Is...> { using type = Indices<Is...>; };
template <uint... Is> uint squares(Indices<Is...>) { return sum((Is * Is)...); }

template <typename... Ts> struct Which { static uint get(); };
template <typename T> struct Which<T> { static uint get(); };
template <typename T, typename... Ts> struct Which<T, Ts...> { static uint get(); };
template <typename T, typename... Ts> uint Which<T, Ts...>::get() { return 3; }
template <typename T> uint Which<T>::get() { return 2; }
template <typename... Ts> uint Which<Ts...>::get() { return 1; }

constexpr uint product() { return 1; }
template <typename... Ts> constexpr uint product(uint x, Ts... xs) { return x * product(xs...); }
template <typename... Ts> auto added(Ts... xs) { float all[] = {xs...}; return all[0] + all[1]; }
template <typename T> struct Arity;
template <template <typename...> class C, typename... Ts> struct Arity<C<Ts...>> { enum { value = sizeof...(Ts) }; };
template <typename... Ts> constexpr uint size_of = sizeof...(Ts);
template <typename... Ts> uint nested(Ts... xs) { return sum((count(xs...) + xs)...); }
template <typename... Bases> struct Derived : Bases... { uint own; };
struct Five { uint five; };
template <typename... Ts> uint declared_first(Ts... xs);

[numthreads(1, 1, 1)]
void main() {
    put(sum(1u, In[0], 3)); put(count()); put(count(1, 2.0, true));
    put(order(1, 2)); put(order(1, 2, 3)); put(order(1)); put(order(1, 2.0, 3, 4));
    put(join(1.0, 2, 3u));
    put(total(int2(0, 0), int2(0, 0))); put(total(int2(0, 0), int4(0, 0, 0, 0)));
    uint a = In[0]; float b = 11;
    bump(a, b);
    put(a); put((uint)b);
    put(Weights<1, 2, 3>::apply(4, 5, 6));
    auto tuple = make_tuple(1, 2.5, 7u);
    put(get<0>(tuple)); put(get<1>(tuple)); put(get<2>(tuple));
    Pairs<int> pairs = {1, 2};
    put(sizeof(pairs.head)); put(pairs.head.x); put(tuple.with(0, 1.5, 2)); put(lengths(tuple, tuple.tail.tail.tail));
    Make<4>::type indices;
    put(squares(indices));
    put(Which<>::get()); put(Which<int>::get()); put(Which<int, int>::get());
    uint cells[product(1, 2, 3)];
    put(sizeof(cells) / 4); put(added<int>(a - 9.25, 2.5)); put((uint)Arity<Tuple<int, int>>::value); put(size_of<int, int, int>);
    put(nested(2, 3));
    Derived<Five> derived = {5, 6};
    put(derived.five); put(declared_first(1, 1));
}

template <typename... Us> uint declared_first(Us... ys) { return sum(ys...); }
