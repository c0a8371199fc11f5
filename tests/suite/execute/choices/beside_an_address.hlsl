// A member whose address a call needs gets memory, while the resource beside it stays a value.
// BUFFER In: 5
// EXPECT Out: 12
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;
struct Reader { StructuredBuffer<uint> words; uint total; };

[noinline] void bump(inout uint x) { x += 7; }

[numthreads(1, 1, 1)]
void main() {
    Reader reader = {In, 0};
    bump(reader.total);
    Out[0] = reader.words[0] + reader.total;
}
