#version 460
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 1) buffer Sorted { uint sorted[]; };
shared uint keys[256];

void order(inout uint a, inout uint b, bool rises) {
    if ((a > b) == rises) {
        uint old = a;
        a = b;
        b = old;
    }
}

void main() {
    uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    keys[lane] = words[id];
    for (uint run = 2; run <= 256; run <<= 1) {
        for (uint gap = run >> 1; gap > 0; gap >>= 1) {
            barrier();
            uint other = lane ^ gap;
            if (other > lane) order(keys[lane], keys[other], (lane & run) == 0);
        }
    }
    barrier();
    sorted[id] = keys[lane];
}
