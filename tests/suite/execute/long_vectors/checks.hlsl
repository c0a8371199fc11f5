// The checks see each component of a long vector.
// RUN: -T cs_6_9 -fsanitize=all -Wno-uninitialized
// RUN(VK_EXT_shader_long_vector): -T cs_6_9 -fsanitize=all -Wno-uninitialized -fspv-extension=SPV_EXT_long_vector -fspv-extension=KHR
// EXPECT Out: 3 0 3 3 3 3 3 3  1  _*5
// BUFFER In: 1 6
#include "results.hlsli"
[[vk::binding(1)]] StructuredBuffer<uint> In;

[numthreads(1, 1, 1)]
void main() {
    vector<uint, 6> full = 3 * In[0];
    put(full[In[1] - 1]);
    put(full[In[1]]);  // <- E0904
    full[In[1]] = 9;  // <- E0904
    put(full);

    vector<uint, 5> partial;
    partial[In[0]] = 1;
    put(partial[In[0]]);
    vector<uint, 5> sum = partial + 1;  // <- E0906
    put(sum);
}
