// Value noise in 32 layers, each turned against the last: arithmetic on vectors and matrices, through calls.
struct Arguments { uint2 address; uint side; };
[[vk::push_constant]] Arguments arguments;
StructuredBuffer<float> offsets;
RWStructuredBuffer<float> image;

float hash(int2 cell) {
    uint2 mixed = uint2(cell) * uint2(1597334673u, 3812015801u);
    return float((mixed.x ^ mixed.y) * 1597334673u >> 8) / 16777216.0;
}

float value_noise(float2 p) {
    int2 cell = int2(floor(p));
    float2 t = smoothstep(0.0, 1.0, frac(p));
    return lerp(lerp(hash(cell), hash(cell + int2(1, 0)), t.x),
                lerp(hash(cell + int2(0, 1)), hash(cell + 1), t.x), t.y);
}

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    const float2x2 turn = float2x2(0.8, -0.6, 0.6, 0.8);
    float2 p = float2(id % arguments.side, id / arguments.side) / 64 + offsets[id];
    float sum = 0, weight = 1;
    for (uint layer = 0; layer < 32; layer++) {
        sum += weight * value_noise(p);
        p = mul(turn, p) * 1.1;
        weight *= 0.8;
    }
    image[id] = sum;
}
