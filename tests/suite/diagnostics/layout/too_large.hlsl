struct Huge { float4 cells[65536][65536]; };
struct Push { vk::BufferPointer<Huge> huge; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() { push.huge->cells[1][2] = 0; }
