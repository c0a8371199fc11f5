// The stride of these matrices, 24, is a multiple of a column's alignment but not of a row's.
// MEMORY Data: 1.0 2.0 3.0 4.0 5.0 6.0 7.0*5 8.0  0*12
// PUSH: @Data
// EXPECT Data: 1.0 2.0 3.0 4.0 5.0 6.0 7.0*5 8.0  1.0 2.0 3.0 4.0 5.0 6.0 7.0*5 8.0
struct Data { float2x3 source[2]; float2x3 target[2]; };
struct Push { vk::BufferPointer<Data> data; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() { *&push.data->target = push.data->source; }
