// Which conversion function is called. A cast that finds none takes the first field, which is 0.
// RUN:
// RUN: -HV 2026
// EXPECT Out: 2 1 5  3 4 4  7 7.0 8 8 9 7  6 10 1  0 0
#include "results.hlsli"
struct Base {
    int field;
    operator int() { return 1; }
    operator float2() { return 5; }
};
struct Derived : Base {
    operator int() { return 2; }
};

struct Twins {
    int field;
    operator int() const { return 3; }
    operator int() { return 4; }
};

struct Any {
    int field;
    template <typename T> operator vector<T, 2>() { return 8; }
    template <typename T> operator T() { return (T)7; }
    operator uint() { return 9; }
};
struct Heir : Any {};

template <int N> struct Constant {
    int field;
    template <typename T> operator T() { return (T)N; }
};

int twice(int x) { return 2 * x; }

[numthreads(1, 1, 1)]
void main() {
    Derived derived = { 0 };
    put((int)derived);
    put((int)(Base)derived);
    put((int)((float2)derived).y);

    const Twins fixed = { 0 };
    Twins changing = { 0 };
    put((int)fixed);
    put((int)changing);
    put(twice(changing) / 2);

    Any any = { 0 };
    Heir heir = { 0 };
    put((int)any);
    float implicit = any;
    put(implicit);
    put((int2)any);
    put((uint)any);
    put((int)heir);

    Constant<6> six = { 0 };
    Constant<5> five = { 0 };
    put((int)six);
    put(twice(five));
    put(five ? 1 : 0);

    // Lists and constructors take their elements apart.
    int listed[1] = { changing };
    put(listed[0]);
    put(int2(changing, changing).y);
}
