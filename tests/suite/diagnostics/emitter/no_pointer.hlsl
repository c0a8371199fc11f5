RWBuffer<float> Texels;
[[vk::ext_instruction(/* OpLoad */ 61)]] int2 load_row([[vk::ext_reference]] int2 place);
RWStructuredBuffer<int2x2> Grids;

[numthreads(1, 1, 1)]
void main() { Texels[0] = load_row(Grids[0][1]).x; }
