// One copy inlines, unrolls, folds and turns `sum` into values. Dead code stays.
// RUN: -fprint-ir=specialize
RWStructuredBuffer<uint> Out;

uint square(uint x) { return x * x; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint sum = id, unused = id * 7;
    [unroll] for (uint i = 2; i < 4; ++i) sum += square(i);
    Out[0] = sum;
}
