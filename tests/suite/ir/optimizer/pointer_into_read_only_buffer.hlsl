// A pointer may overlap a read-only buffer, so two loads of that are not one.
StructuredBuffer<uint> In;
struct Push { vk::BufferPointer<uint> word; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    *push.word = In[0] + 1;
    *push.word = In[0] + 2;
}
