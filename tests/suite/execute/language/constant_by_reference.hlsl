// A constant local is a variable, so `vk::ext_reference` may point to it.
// EXPECT Out: 7 7
RWStructuredBuffer<uint> Out;

[[vk::ext_instruction(/* OpLoad */ 61)]] uint load([[vk::ext_reference]] uint place);

[numthreads(1, 1, 1)]
void main() {
    const uint seven = 7;
    Out[0] = load(seven);
    Out[1] = seven;
}
