// Each way of saying `precise` reaches the one addition that feeds it, and not the subtraction.
// RUN: -DCASE=0
// RUN: -DCASE=1
// RUN: -DCASE=2
// RUN: -DCASE=3
// CHECK: OpDecorate [[SUM:%\w+]] NoContraction
// CHECK-NOT: NoContraction
// CHECK: [[SUM]] = OpFAdd
RWStructuredBuffer<float> Data;
struct Holder { precise float exact; float loose; };
precise float exact_sum(float a, float b) { return a + b; }
void sum(float a, float b, out float result) { result = a + b; }

[numthreads(1, 1, 1)]
void main() {
    float a = Data[0], b = Data[1];
    Holder holder;
    holder.loose = a - b;
    Data[2] = holder.loose;
#if CASE == 0
    precise float result = a + b;
#elif CASE == 1
    holder.exact = a + b;
    float result = holder.exact;
#elif CASE == 2
    float result = exact_sum(a, b);
#else
    precise float result;
    sum(a, b, result);
#endif
    Data[3] = result;
}
