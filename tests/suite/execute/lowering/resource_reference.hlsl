// A resource that inline SPIR-V takes by reference is the pointer to its descriptor.
// BUFFER In: 7 7 7
// EXPECT Out: 3 2
RWStructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

[[vk::ext_instruction(/* OpArrayLength */ 68)]]
uint length_of([[vk::ext_reference]] RWStructuredBuffer<uint> buffer, [[vk::ext_literal]] uint member);

[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> local = Out;
    Out[0] = length_of(In, 0);
    Out[1] = length_of(local, 0);
}
