// An array of pointers that is passed by value to a function that stays a call.
// MEMORY Words: 1 2
// PUSH: @Words @Words+4
// EXPECT Words: 3 2
struct Pair { vk::BufferPointer<uint> words[2]; };
[[vk::push_constant]] Pair pair;

[noinline] void add(vk::BufferPointer<uint> words[2]) { *words[0] += *words[1]; }

[numthreads(1, 1, 1)]
void main() { add(pair.words); }
