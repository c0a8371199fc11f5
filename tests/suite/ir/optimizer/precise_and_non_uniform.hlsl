// `precise` reaches back through a call, and a non-uniform index forward through arithmetic.
StructuredBuffer<float> Inputs[4];
RWStructuredBuffer<float> Out;

float scale(float x, float factor) { return x * factor; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float x = Inputs[NonUniformResourceIndex(id) + 1][0], y = Inputs[id][0];
    precise float exact = scale(x, y) + 0.0;
    Out[0] = exact;
    Out[1] = x - y;
}
