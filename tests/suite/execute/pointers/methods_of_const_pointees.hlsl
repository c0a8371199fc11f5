// A method acts in place on a `const` pointee: it reaches an unsized array, and sees a store through another pointer.
// The result of a raw load is a copy, which a method may change.
// MEMORY List: 1  10 20 30
// PUSH: @List
// EXPECT Out: 30 20 9 11
// EXPECT List: 9  10 20 30
struct Words {
    uint count;
    uint items[];
    uint at(uint index) { return items[index]; }
    uint operator[](uint index) const { return items[index]; }
    uint countAfter(vk::BufferPointer<uint> other) { *other = 9; return count; }
};
struct Counter { uint value; uint next() { return ++value; } };
struct Push { vk::BufferPointer<Words> words; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    vk::BufferPointer<const Words> words = push.words;
    Out[0] = words->at(2);
    Out[1] = (*words)[1];
    Out[2] = words->countAfter(&push.words->count);
    Out[3] = vk::RawBufferLoad<Counter>((uint64_t)words + 4).next();
}
