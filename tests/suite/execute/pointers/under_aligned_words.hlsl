// An 8-byte scalar whose proven alignment is 4 moves as two words.
// MEMORY Data: 0 0xffffffff 1 0 0 0 0
// PUSH: @Data+4
// EXPECT Data: 0 0 2 @Data+4 0 0x40000000
struct Wide { uint64_t count; vk::BufferPointer<Wide, 4> self; double real; };
struct Push { vk::BufferPointer<Wide, 4> wide; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    push.wide->count += 1;
    push.wide->self = push.wide;
    Wide copy = *push.wide->self;
    copy.real = 2;
    *copy.self = copy;
}
