struct Huge { float4x4 cells[8192][8192]; };
struct Push { vk::BufferPointer<Huge> huge; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() { push.huge->cells[1][2] = 0; }
