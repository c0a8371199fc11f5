struct View { float near, far; float4x4 now, last, next; };
cbuffer Views { View Main, Other; };
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint count : SV_GroupIndex) {
    View view = Main;
    // A select, since the copy has read both members.
    float depth;
    if (count > 1) depth = view.near;
    else depth = view.far;
    // A branch, since nothing shows that `Other` is within the bound range.
    if (count > 2) depth = Other.far;
    Out[0].x = depth;
    // Too many scalars to hold in registers throughout the loop.
    for (uint i = 0; i < count; i++) Out[i] = mul(view.next, mul(view.last, mul(view.now, Out[i])));
}
