// RUN: -DCASE=0
// RUN: -DCASE=1
struct Push { vk::BufferPointer<float, 2> real; vk::BufferPointer<uint64_t, 4> count; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
#if CASE == 0
    *push.real = 1;
#else
    InterlockedAdd(*push.count, 1);
#endif
}
