#version 460
layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uvec2 address; uint side; };
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 1) buffer Sums { uint sums[]; };
shared uint partial[256];

void main() {
    uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    uint mask = side * side - 1, sum = 0;
    for (uint i = 0; i < 64; i++) sum += words[(id + i * 4096) & mask];
    partial[lane] = sum;
    for (uint stride = 128; stride > 0; stride >>= 1) {
        barrier();
        if (lane < stride) partial[lane] += partial[lane + stride];
    }
    if (lane == 0) sums[id] = partial[0];
}
