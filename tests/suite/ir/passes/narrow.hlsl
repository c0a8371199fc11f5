// Of a struct that is loaded whole, only one member is read.
// RUN: -fprint-ir=precise
// RUN: -fprint-ir=narrow
struct Pair { uint first, second; };
RWStructuredBuffer<Pair> Pairs;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Pair pair = Pairs[id];
    Pairs[0].first = pair.second;
}
