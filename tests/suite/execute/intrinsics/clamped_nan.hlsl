// A NaN is clamped to the lower bound, whether or not the compiler knows of it.
// BUFFER In: 0x7fc00000
// EXPECT Out: 0.0 -2.0 0.0 -2.0
StructuredBuffer<float> In;
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
    float known = asfloat(0x7fc00000);
    Out[0] = float4(saturate(In[0]), clamp(In[0], -2, 3), saturate(known), clamp(known, -2, 3));
}
