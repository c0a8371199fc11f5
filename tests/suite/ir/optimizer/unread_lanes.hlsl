// Only alpha is read, so the colour is neither loaded nor lit.
StructuredBuffer<float4> In;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float4 colour = In[0];
    [branch] if (id > 0) colour.rgb = normalize(In[1].rgb);
    Out[0] = saturate(colour * float4(In[2].rgb, Out[1])).a;
}
