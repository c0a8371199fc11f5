// A byte buffer is read word by word.
struct Grid { float4x4 cells[2][20000]; };
ByteAddressBuffer Bytes;
RWStructuredBuffer<Grid> Grids;

[numthreads(1, 1, 1)]
void main() { Grids[0] = Bytes.Load<Grid>(0); }
