// Making, converting, indexing and passing long vectors, from constants and from what is known only at run time.
// RUN: -T cs_6_9 -Wno-conversion -D ONE=1
// RUN: -T cs_6_9 -Wno-conversion -D ONE=In[0]
// RUN: -T cs_6_9 -Wno-conversion -D ONE=In[0] -fspv-target-env=vulkan1.1 -fspv-debug=vulkan
// RUN: -T cs_6_9 -Wno-conversion -D ONE=In[0] -fsanitize=all
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -Wno-conversion -D ONE=1 -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -Wno-conversion -D ONE=In[0] -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -Wno-conversion -D ONE=In[0] -fspv-target-env=vulkan1.1 -fspv-debug=vulkan -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -Wno-conversion -D ONE=In[0] -fsanitize=all -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// EXPECT Out: 1 2 3 4 5 6   7 8 1 2 3 4 5 6   1.0 1.0 1.0 1.0 1.0   1 2 3 4 5 9   1 2 3 4 5 1 2 3 4 5
// EXPECT Out: 1 2 3 4 5   1 2 3   1   1 2 3 4 5 6   1 2 3 4 5 6   0 1 1 1 1 1   2 4 6
// EXPECT Out: 5   1 2 13 4 0 7   7 2 13 4 0 1   8 3 14 5 1 2   1 2 3 4 5 6
// EXPECT Out: 91 91.0 1 0 1 0   1 0 3 0 5 0   3 4 5   5 6 10
// EXPECT Out: 2 3 4 5 6 7   4 8 12 16 20 24   1 2 3 4 9 6   21 1 2 3 4 5 6   20 1 2 3 4 5 6
// BUFFER In: 1
#include <vector_utils>
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<int> In;

typedef vector<int, 6> Six;
struct Holder { int before; Six rows[2]; };
static const Six counting = { 1, 2, 3, 4, 5, 6 };
static Six kept = counting;
static_assert(counting[4] == 5 && (counting * 2)[5] == 12, "it is a constant");

void exchange(inout int a, inout int b) { int old = a; a = b; b = old; }
void advance(inout Six v) { v++; }
[noinline] Six doubled(Six v, out int sum) { sum = dot(v, 1); return v + v; }
template <typename T, int N> int size_of(vector<T, N> v) { return N; }
int pick(vector<int, 5> v) { return 5; }
int pick(Six v) { return 6; }

[numthreads(1, 1, 1)]
void main() {
    const int one = ONE;
    Six v = Six(one, 2, int2(3, 4), 5, 6 * one);
    put(v);
    vector<int, 8> joined = { int2(7, 8), v };
    put(joined);
    vector<float, 5> splat = one;
    put(splat);
    int array[5] = { one, 2, 3, 4, 5 };
    Six longer = { array, 9 };
    put(longer);
    vector<int, 10> twice = { (vector<int, 5>)array, array };
    put(twice);

    vector<int, 5> shorter = v;
    put(shorter);
    put((int3)v);
    put((int)v);
    put((int[6])v);
    put((Six)(int2x3)v);
    put((vector<bool, 6>)(v - 1));
    put(v + int3(1, 2, 3));

    put(v[4 * one]);
    Six w = v;
    w[2 * one] += 10;
    w[4] = 0;
    ++w[5 * one];
    put(w);
    exchange(w[one - 1], w[5]);
    put(w);
    advance(w);
    put(w);
    put(one > 0 ? v : w);

    put(dot(v, v));
    put(dot((vector<float, 6>)v, v));
    put(any(v == 6));
    put(any(v == 7));
    put(all(v));
    put(all(v < 6));
    put(select(vector<bool, 6>(1, 0, 1, 0, 1, 0), v, 0));
    put(hlsl::slice<2, 3>(v));
    put(pick(shorter));
    put(pick(v));
    put(size_of(twice));

    kept += one;
    put(kept);
    Six grown = v;
    for (int round = 0; round < 2 * one; ++round) grown *= 2;
    put(grown);
    Holder holder = (Holder)0;
    holder.rows[one] = v;
    holder.rows[one][4 * one] = 9;
    put(holder.rows[1]);
    int sum;
    Six result = doubled(v, sum);
    put(sum);
    put(result / 2);
    put(counting[3 * one] * counting[4]);
    put(counting);
}
