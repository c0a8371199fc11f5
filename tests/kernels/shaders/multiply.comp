#version 460
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Arguments { uvec2 address; uint side; };
layout(binding = 0) readonly buffer Factor { float factor[]; };
layout(binding = 1) buffer Product { float product[]; };
shared float left[16][16], right[16][16];

void main() {
    uint group = gl_WorkGroupID.x, tiles = side / 16;
    uvec2 lane = gl_LocalInvocationID.xy;
    uvec2 cell = uvec2(group % tiles, group / tiles) * 16 + lane;
    float sum = 0;
    for (uint start = 0; start < side; start += 16) {
        left[lane.y][lane.x] = factor[cell.y * side + start + lane.x];
        right[lane.y][lane.x] = factor[(start + lane.y) * side + cell.x];
        barrier();
        for (uint i = 0; i < 16; i++) sum += left[lane.y][i] * right[i][lane.x];
        barrier();
    }
    product[cell.y * side + cell.x] = sum;
}
