// A struct with one arithmetic conversion serves as that number. Each conversion runs once.
// RUN:
// RUN: -HV 2026
// EXPECT Out: 7.5 -3 -4 1 24  13 30 3 1  100 4 1.5 2.5  9
#include "results.hlsli"
static int calls;
struct Count {
    int field;
    operator int() { calls++; return 3; }
    operator int() const { return 4; }
    int operator%(int) { return 100; }
};
struct Point {
    int field;
    operator float2() const { return float2(1, 2); }
};

[numthreads(1, 1, 1)]
void main() {
    Count count = { 0 };
    put(count * 2.5f);
    put(-count);
    put(~count);
    put((int)(count == count));
    put(3 << count);

    int sum = 10, tens[4] = { 0, 10, 20, 30 };
    sum += count;
    put(sum);
    put(tens[count]);
    switch (count) {
        case 3: put(3); break;
        default: put(0);
    }
    const Count fixed = { 0 };
    put((int)(fixed > 3));

    put(count % 2);
    put(+fixed);
    Point position = { 0 };
    put(position + 0.5f);
    put(calls);
}
