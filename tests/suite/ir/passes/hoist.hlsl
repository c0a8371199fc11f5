// `scale` is read before the loop, since the source copies it there. `bias` is copied in the loop and stays.
// RUN: -fprint-ir=hoist
struct Term { float scale, bias; };
cbuffer Terms { Term Before, Within; };
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main(uint count : SV_GroupIndex) {
    Term before = Before;
    for (uint i = 0; i < count; i++) {
        Term within = Within;
        Out[i] = i * before.scale + within.bias;
    }
}
