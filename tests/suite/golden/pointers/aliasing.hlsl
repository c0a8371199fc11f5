// RUN(PLAIN): -DPROMISE=
// RUN(PLAIN): -DPROMISE=[[vk::aliased_pointer]]
// RUN(RESTRICT): -DPROMISE=[[vk::restrict_pointer]]
// PLAIN-NOT: Restrict
// PLAIN: OpDecorate %table AliasedPointer
// PLAIN-NOT: Restrict
// RESTRICT-DAG: OpDecorate %table RestrictPointer
// RESTRICT-DAG: OpDecorate %target RestrictPointer
// RESTRICT-DAG: OpDecorate %cursor RestrictPointer
typedef vk::BufferPointer<uint> Pointer;
struct Push { Pointer a; Pointer b; uint index; };
[[vk::push_constant]] Push push;
void clear(PROMISE Pointer target) { *target = 0; }
void advance(PROMISE inout Pointer cursor) { *cursor++ = 1; }

[numthreads(1, 1, 1)]
void main() {
    PROMISE Pointer table[2] = { push.a, push.a };
    table[push.index] = push.b;
    advance(table[push.index]);
    clear(table[push.index ^ 1]);
}
