// The read is an error although the optimizer would drop it.
struct Push { vk::BufferPointer<uint, 2> word; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() { uint unused = *push.word; }
