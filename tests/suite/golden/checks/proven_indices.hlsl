// An index that cannot leave its array has no check.
// RUN: -fsanitize=bounds
groupshared uint tile[4][8];
groupshared uint line_of_32[32];
struct Arguments { uint any; int signed_any; };
[[vk::push_constant]] Arguments arguments;

[numthreads(8, 4, 1)]
void main(uint2 thread : SV_GroupThreadID, uint lane : SV_GroupIndex) {
    uint any = arguments.any;
    tile[thread.y][thread.x] = line_of_32[lane];
    tile[any & 3][any % 8] = line_of_32[any >> 27];
    line_of_32[thread.y * 8 + thread.x] = line_of_32[min(any, 31)];
    for (int i = 0; i < 8; ++i) tile[0][i] += 1;
    for (int i = 7; i >= 0; --i) tile[1][i] += 1;
    for (uint gap = 16; gap > 0; gap >>= 1) {
        if (lane < gap) line_of_32[lane + gap] += line_of_32[lane ^ gap];
    }
    if (arguments.signed_any >= 0 && arguments.signed_any <= 7) tile[2][arguments.signed_any] = 1;
    if (any >= 32) return;
    line_of_32[any] = 1;
}

// CHECK-NOT: SpecId
// CHECK: OpFunctionEnd
