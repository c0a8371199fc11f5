#include "value.hlsli"

struct Arguments {
    vk::BufferPointer<uint> words;
    uint count;
};

[[vk::push_constant]] Arguments arguments;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    if (id < arguments.count) arguments.words[id] = VALUE;
}
