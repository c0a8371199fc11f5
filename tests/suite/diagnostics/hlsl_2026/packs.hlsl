// RUN: -HV 202x
template <typename... Ts> uint count(Ts... xs) { return sizeof...(xs); }
template <typename... Ts> uint bare(Ts... xs) { return count(xs); }
template <uint... Ns> struct Zip { template <typename... Ts> static uint with(Ts... xs) { return count((Ns + xs)...); } };
template <typename... Ts, typename Last> struct NotLast {};
template <typename T, typename... Ts> uint some(T first, Ts... rest) { return 1; }
template <typename... Ts> uint grow(Ts... xs) { return grow(xs..., xs...); }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    bare(1);
    Zip<1, 2>::with(1);
    count(id...);
    count(sizeof...(id));
    some();
    count<int, int>(1);
    grow(1);
}
