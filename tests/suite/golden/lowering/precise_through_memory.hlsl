// `precise` reaches the addition through memory and through calls that stay calls.
// RUN: -DCASE=0
// RUN: -DCASE=1
// RUN: -DCASE=2
// RUN: -DCASE=3
// RUN: -DCASE=4
// RUN: -DCASE=5
// RUN: -DCASE=6
// RUN: -DCASE=7
// CHECK: OpDecorate [[SUM:%\w+]] NoContraction
// CHECK: [[SUM]] = OpFAdd
RWStructuredBuffer<float> Data;
precise RWStructuredBuffer<float> Exact;
groupshared float shared_values[4];
precise groupshared float exact_shared;
static float kept;

void sum(float a, float b, out float result) { result = a + b; }
[noinline] void sum_apart(float a, float b, out float result) { result = a + b; }
[noinline] void keep_sum(float a, float b) { kept = a + b; }
[noinline] float twice(precise float x) { return 2 * x; }
[noinline] float twice_kept() { precise float result = 2 * kept; return result; }

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float a = Data[0], b = Data[1];
#if CASE == 0
    if (id > 0) shared_values[id] = a + b;
    GroupMemoryBarrierWithGroupSync();
    precise float result = shared_values[1];
#elif CASE == 1
    sum(a, b, exact_shared);
    float result = 0;
#elif CASE == 2
    float result = 0;
    Exact[0] = a + b;
#elif CASE == 3
    float part;
    sum_apart(a, b, part);
    precise float result = part;
#elif CASE == 4
    keep_sum(a, b);
    precise float result = kept;
#elif CASE == 5
    float result = twice(a + b);
#elif CASE == 6
    kept = a + b;
    float result = twice_kept();
#else
    precise float result;
    sum_apart(a, b, result);
#endif
    Data[2] = result;
}
