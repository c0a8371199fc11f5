// RUN: -fsanitize=bounds,uninit -fprint-ir=mark-checks
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint2 pair;
    pair[id] = 1;
    Out[0] = pair.y;
}
