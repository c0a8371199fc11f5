// A quarter of a million failures of a few sites fill no more than their records.
// RUN: -fsanitize=all
// GROUPS: 4096
// EXPECT Out: 1 2
RWStructuredBuffer<uint> Out;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Out[id] = id + 1;  // <- E0904
    assert(id < 5);  // <- E0901
}
