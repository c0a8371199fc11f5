// One member of a pointee may be coherent by itself.
// RUN(DECORATED):
// RUN(MODEL): -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model
// DECORATED-NOT: 0 Coherent
// DECORATED: OpMemberDecorate %Signal 1 Coherent
// MODEL: OpStore {{.*}} Aligned|NonPrivatePointer 4
// MODEL: OpStore {{.*}} Aligned|MakePointerAvailable|NonPrivatePointer 4
// MODEL: OpLoad %Signal {{.*}} Aligned|MakePointerVisible|NonPrivatePointer 4
// MODEL: OpStore {{.*}} Aligned|MakePointerAvailable|NonPrivatePointer 4
struct Signal { uint value; globallycoherent uint ready; };
struct Push { vk::BufferPointer<Signal> signal; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    push.signal->value = 7;
    push.signal->ready = 1;
    push.signal[1] = push.signal[2];
}
