// Checks that cannot fail leave no code, and do not keep a variable in memory.
// RUN: -T ps_6_0 -fsanitize=all
void fill(out float values[3], float first) {
    [unroll] for (uint i = 0; i < 3; ++i) values[i] = first + i;
}

float main(float first : FIRST) : SV_Target {
    float values[3];
    fill(values, first);
    assert(sizeof(values) == 12);
    return values[0] * values[2];
}

// CHECK-NOT: {{SpecId|PhysicalStorageBuffer|OpVariable .* Function|OpBranch}}
// CHECK: OpFunctionEnd
