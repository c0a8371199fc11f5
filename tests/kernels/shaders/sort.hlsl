// Each group puts its 256 words in order with a bitonic sort.
StructuredBuffer<uint> words;
RWStructuredBuffer<uint> sorted;
groupshared uint keys[256];

void order(inout uint a, inout uint b, bool rises) {
    if ((a > b) == rises) {
        uint old = a;
        a = b;
        b = old;
    }
}

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    keys[lane] = words[id];
    for (uint run = 2; run <= 256; run <<= 1) {
        for (uint gap = run >> 1; gap > 0; gap >>= 1) {
            GroupMemoryBarrierWithGroupSync();
            uint other = lane ^ gap;
            if (other > lane) order(keys[lane], keys[other], (lane & run) == 0);
        }
    }
    GroupMemoryBarrierWithGroupSync();
    sorted[id] = keys[lane];
}
