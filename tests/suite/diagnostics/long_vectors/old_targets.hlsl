// RUN: -T cs_6_8
// RUN: -T cs_6_9 -fspv-target-env=vulkan1.0 -fspv-extension=SPV_EXT_long_vector
RWStructuredBuffer<vector<float, 5> > Rows;

[numthreads(1, 1, 1)]
void main() { Rows[0] *= 2; }
