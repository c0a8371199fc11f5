// Constants fold in both forms.
// RUN: -T cs_6_9 -fspv-target-env=vulkan1.3
// RUN: -T cs_6_9 -fspv-target-env=vulkan1.3 -fspv-extension=SPV_EXT_long_vector
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    vector<float, 7> v = { 1, 2, 3, 4, 5, 6, 7 };
    v[6] = -7;
    vector<int, 7> w = select(v > 2, abs(v) * 2, max(v, 0) + (vector<float, 7>)0);
    Out[0] = dot(w, w) + all(w) + 2 * any(w);
}

// CHECK: OpLabel
// CHECK-NEXT: OpAccessChain
// CHECK-NEXT: OpStore {{%\w+}} %int_351
// CHECK-NEXT: OpReturn
