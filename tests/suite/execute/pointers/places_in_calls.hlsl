// An `inout` argument is not copied, so it may end in an unsized array. One element of a swizzle has an address.
// MEMORY Stack: 1 0  10 11  0 0  0 0
// PUSH: @Stack
// EXPECT Stack: 2 0  10 11  99 21  0 0
struct Stack { uint count; uint2 items[]; };
struct Push { vk::BufferPointer<Stack> stack; };
[[vk::push_constant]] Push arguments;

void push(inout Stack stack, uint2 item) { stack.items[stack.count++] = item; }

[numthreads(1, 1, 1)]
void main() {
    push(*arguments.stack, uint2(20, 21));
    *&arguments.stack->items[1].yx[1] = 99;
}
