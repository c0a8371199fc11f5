// RUN: -T ps_6_6
// A quad samples each bound texture that it chose. With a heap among the candidates, gradients are taken first.
Texture2D A, B;
SamplerState Linear;

float4 main(float2 uv : UV, nointerpolation uint index : INDEX) : SV_Target {
    Texture2D first = A, second = A;
    if (index > 0) {
        first = B;
        second = ResourceDescriptorHeap[index];
    }
    return first.Sample(Linear, uv) + second.Sample(Linear, uv);
}
