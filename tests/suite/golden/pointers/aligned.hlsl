// CHECK: OpStore {{.*}} Aligned 32
// CHECK: OpStore {{.*}} Aligned 4
// CHECK: OpStore {{.*}} Aligned 16
// CHECK: OpStore {{.*}} Aligned 4
// CHECK: OpStore {{.*}} Aligned 4
// CHECK: OpStore {{.*}} Aligned 4
// CHECK: OpStore {{.*}} Aligned 4
struct Record { float first; float rest[7]; };
struct Push { vk::BufferPointer<Record, 32> record; vk::BufferPointer<float4> plain; uint index; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    push.record->first = 1;
    push.record->rest[0] = 2;
    push.record[push.index].rest[3] = 3;
    push.record->rest[push.index] = 4;
    *push.plain = 5;
    [unroll] for (uint i = 0; i < 2; i++) push.record->rest[3 + 2 * i] = 6;
}
