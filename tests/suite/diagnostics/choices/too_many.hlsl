Texture2D T0, T1, T2, T3, T4, T5, T6, T7, T8;
SamplerState S0, S1, S2, S3, S4, S5, S6, S7;
RWStructuredBuffer<float4> Out;

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Texture2D textures[] = {T0, T1, T2, T3, T4, T5, T6, T7, T8};
    SamplerState samplers[] = {S0, S1, S2, S3, S4, S5, S6, S7};
    Texture2D chosen = textures[id];
    Out[id] = chosen.SampleLevel(samplers[id], 0, 0);
}
