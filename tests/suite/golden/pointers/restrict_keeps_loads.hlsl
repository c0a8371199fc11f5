// A store through a pointer may change a read-only buffer, unless the pointer is restrict.
// RUN(PLAIN): -DPROMISE=
// RUN(RESTRICT): -DPROMISE=[[vk::restrict_pointer]]
// CHECK: OpLoad %float
// CHECK: OpStore {{.*}} Aligned
// PLAIN: OpLoad %float
// RESTRICT-NOT: OpLoad %float
// CHECK: OpStore {{.*}} Aligned
struct Push { vk::BufferPointer<float> target; };
[[vk::push_constant]] Push push;
StructuredBuffer<float> Source;

[numthreads(1, 1, 1)]
void main() {
    PROMISE vk::BufferPointer<float> target = push.target;
    target[0] = Source[0];
    target[1] = Source[0];
}
