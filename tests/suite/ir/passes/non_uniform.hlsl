// The marker goes, and the resource that it indexes gets a flag.
// RUN: -fprint-ir=resources
// RUN: -fprint-ir=non-uniform
RWStructuredBuffer<uint> Buffers[4];

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Buffers[NonUniformResourceIndex(id) + 1][0] = 1;
}
