// The same arm becomes a select for a scalar, and for a vector only under `[flatten]`.
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float4 wide = Out[0], flattened = Out[1];
    float narrow = Out[2].x;
    if (id > 1) narrow = 1 / (narrow + 2);
    if (id > 2) wide = 1 / (wide + 2);
    [flatten] if (id > 3) flattened = 1 / (flattened + 2);
    Out[0] = wide * flattened * narrow;
}
