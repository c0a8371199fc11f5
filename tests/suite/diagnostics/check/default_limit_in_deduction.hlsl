// A limit that is passed in a deduction is an error, and does not just rule out the overload.
int f0() { return 1; }
int f1(int a = f0(), int b = f0()) { return a + b; }
int f2(int a = f1(), int b = f1()) { return a + b; }
int f3(int a = f2(), int b = f2()) { return a + b; }
int f4(int a = f3(), int b = f3()) { return a + b; }
int f5(int a = f4(), int b = f4()) { return a + b; }
int f6(int a = f5(), int b = f5()) { return a + b; }
int f7(int a = f6(), int b = f6()) { return a + b; }
int f8(int a = f7(), int b = f7()) { return a + b; }
int f9(int a = f8(), int b = f8()) { return a + b; }
int f10(int a = f9(), int b = f9()) { return a + b; }
int f11(int a = f10(), int b = f10()) { return a + b; }
int f12(int a = f11(), int b = f11()) { return a + b; }
int f13(int a = f12(), int b = f12()) { return a + b; }
int f14(int a = f13(), int b = f13()) { return a + b; }
int f15(int a = f14(), int b = f14()) { return a + b; }
int f16(int a = f15(), int b = f15()) { return a + b; }
int f17(int a = f16(), int b = f16()) { return a + b; }

template <typename T> __decltype(f17()) pick(T x) { return 1; }
int pick(float x) { return 2; }
int later(int a = f0()) { return a; }

RWBuffer<int> results;

[numthreads(1, 1, 1)]
void main() {
    results[0] = pick(1u);
    results[1] = later();
}
