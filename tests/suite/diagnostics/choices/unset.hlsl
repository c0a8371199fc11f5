RWStructuredBuffer<float4> Out;

float4 first(Texture2D from) { return from.Load(0); }

[numthreads(1, 1, 1)]
void main() {
    Texture2D unset;
    Out[0] = first(unset);
}
