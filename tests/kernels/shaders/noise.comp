#version 460
layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uvec2 address; uint side; };
layout(binding = 0) readonly buffer Offsets { float offsets[]; };
layout(binding = 1) buffer Image { float image[]; };

float hash(ivec2 cell) {
    uvec2 mixed = uvec2(cell) * uvec2(1597334673u, 3812015801u);
    return float((mixed.x ^ mixed.y) * 1597334673u >> 8) / 16777216.0;
}

float value_noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), t.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + 1), t.x), t.y);
}

void main() {
    uint id = gl_GlobalInvocationID.x;
    const mat2 turn = mat2(0.8, -0.6, 0.6, 0.8);
    vec2 p = vec2(id % side, id / side) / 64 + offsets[id];
    float sum = 0, weight = 1;
    for (uint layer = 0; layer < 32; layer++) {
        sum += weight * value_noise(p);
        p = (p * turn) * 1.1;
        weight *= 0.8;
    }
    image[id] = sum;
}
