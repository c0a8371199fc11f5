// A bound resource may be an `inout` argument. The callee stores through a copy of it, which it may also replace.
// EXPECT Single: 1 3
// EXPECT Pair: 2 0 | 0 4
RWStructuredBuffer<uint> Single;
RWStructuredBuffer<uint> Pair[2];

void putThenMove(inout RWStructuredBuffer<uint> buffer, uint value) {
    buffer[0] = value;
    buffer = Pair[1];
    buffer[1] = 4;
}

[numthreads(1, 1, 1)]
void main() {
    putThenMove(Single, 1);
    putThenMove(Pair[0], 2);
    Single[1] = 3;
}
