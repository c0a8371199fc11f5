// RUN: -HV 2026 -WX
// EXPECT Out: 1 2 1 2  1 2 1 1  1 0 1 0  123 0 4  2096128  5 7
#include "results.hlsli"
template <int... Is> struct Sequence {};
template <typename... Ts> struct List {};
template <typename... Ts> using AfterInt = List<int, Ts...>;
template <typename T> struct Box { T x; };

// The base case of a recursion goes before the step whose pack is empty.
template <typename S, typename T> struct Step;
template <typename T> struct Step<Sequence<0>, T> { static const int value = 1; };
template <int... Rest, typename T> struct Step<Sequence<0, Rest...>, T> { static const int value = 2; };
template <typename... Ts> int aliased(AfterInt<Ts...>) { return 1; }
template <typename... Ts> int aliased(List<Ts...>) { return 2; }

template <typename... Ts> int equal(List<Ts...>, List<Ts...>) { return 1; }
template <typename... Ts, typename... Us> int equal(List<Ts...>, List<Us...>) { return 2; }
template <typename T> int boxed(Box<T>) { return 1; }
template <typename T, typename... Us> int boxed(T, Box<Box<Us>>...) { return 2; }
template <typename T> int plain(T) { return 1; }
template <typename T, typename... Us> int plain(T, Box<Us>...) { return 2; }

template <typename T, typename = void> struct HasX { static constexpr bool value = false; };
template <typename T> struct HasX<T, decltype(T().x, void())> { static constexpr bool value = true; };
template <typename T, typename = void> struct NamesX { static constexpr bool value = false; };
template <typename T> struct NamesX<T, decltype((void)T::x)> { static constexpr bool value = true; };

template <typename T> T add(Box<T> box, decltype(box.x) more) { return box.x + more; }
struct Adder { int twice(int a, vector<decltype(a), 2> b) { return a + b.x + b.y; } };

template <typename... Ts> int digits(Ts... all) {
    int number = 0;
    int steps[] = { 0, (number = 10 * number + all)... };
    return number;
}
template <typename T, typename... Ts> T make(Ts... all) { T made{all...}; return made; }

// Reading an element must not cost the steps of the whole table.
struct Table { int rows[1][2048]; };
constexpr Table count() {
    Table table;
    for (int i = 0; i < 2048; i++) table.rows[0][i] = i;
    return table;
}
constexpr Table table = count();
constexpr int total() {
    int sum = 0;
    for (int i = 0; i < 2048; i++) sum += table.rows[0][i];
    return sum;
}
constexpr int sum = total();

[numthreads(1, 1, 1)]
void main() {
    put(Step<Sequence<0>, int>::value); put(Step<Sequence<0, 1>, int>::value);
    put(aliased(List<int, float>())); put(aliased(List<float>()));
    put(equal(List<int>(), List<int>())); put(equal(List<int>(), List<>()));
    put(boxed(Box<int>())); put(plain(1));
    put((int)HasX<Box<int>>::value); put((int)HasX<List<>>::value);
    put((int)NamesX<Box<int>>::value); put((int)NamesX<List<>>::value);
    put(digits(1, 2, 3)); put(make<int2>().y); put(make<int2>(3, 4).y);
    put(sum);
    Box<int> box = { 2 };
    put(add(box, 3)); put(Adder().twice(1, 3));
}
