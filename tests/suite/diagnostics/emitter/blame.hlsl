// An invalid module is blamed on inline SPIR-V that reached it, and not on the first in the source.
// RUN: -DKIND=1
// RUN: -DKIND=2
// RUN: -DKIND=3
// RUN: -DKIND=4
[[vk::ext_instruction(/* OpIAdd */ 128)]] float add(float a, float b);
[[vk::ext_decorate(/* Flat */ 14)]] groupshared float Decorated;
[[vk::ext_storage_class(/* Generic */ 8)]] static float Misplaced;
struct Fields { [[vk::ext_decorate(/* Block */ 2)]] float value; };
RWStructuredBuffer<Fields> Structs;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
    float dead = add(1, 2);
    if (KIND == 1) Out[0] = add(3, 4);
    if (KIND == 2) Out[0] = Decorated;
    if (KIND == 3) Out[0] = Misplaced;
    if (KIND == 4) Out[0] = Structs[0].value;
}
