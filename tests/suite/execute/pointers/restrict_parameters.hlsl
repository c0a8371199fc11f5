// A restrict `inout` or `out` parameter still changes its argument, and promises nothing after the call.
// MEMORY Words: 0 0 0
// PUSH: @Words
// EXPECT Words: 1 2 3
typedef vk::BufferPointer<uint> Pointer;
struct Push { Pointer words; };
[[vk::push_constant]] Push push;

void start([[vk::restrict_pointer]] out Pointer cursor) { cursor = push.words; }
void put([[vk::restrict_pointer]] inout Pointer cursor, uint word) { *cursor++ = word; }

[numthreads(1, 1, 1)]
void main() {
    Pointer cursor = nullptr;
    start(cursor);
    put(cursor, 1);
    put(cursor, 2);
    *cursor = cursor[-1] + push.words[0];
}
