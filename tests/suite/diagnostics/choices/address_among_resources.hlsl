StructuredBuffer<uint> A, B;
RWStructuredBuffer<uint> Out;
struct Reader { StructuredBuffer<uint> words; uint total; };

[noinline] void bump(inout uint x) { x++; }

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Reader readers[] = {{A, 0}, {B, 0}};
    bump(readers[id].total);
    Out[id] = readers[id].words[readers[id].total];
}
