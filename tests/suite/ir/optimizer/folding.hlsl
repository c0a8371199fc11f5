// The first four fold. The rest are undefined, or would change a NaN or a rounding, and stay.
RWStructuredBuffer<float> Floats;
RWStructuredBuffer<uint> Words;

uint divide(uint a, uint b) { return a / b; }
uint truncate(float x) { return x; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float3 axis = float3(0, 3, 4);
    Floats[0] = length(axis) + dot(axis, axis) + saturate(axis.y) + exp2(axis.z);
    Floats[1] = Floats[1] * (axis.z - axis.y) + axis.x;
    Words[0] = countbits(divide(255, 2)) + firstbithigh(divide(16, 1));
    Words[1] = ((id + 3) * 1 - 1) | 0;

    Words[2] = divide(1, 0);
    Words[3] = truncate(-axis.y);
    Floats[2] = Floats[2] * axis.x;
    Floats[3] = Floats[3] + axis.y + axis.z;
}
