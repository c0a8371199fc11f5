// A packed row that fills two locations states no component, and a pixel has no point size.
// RUN: -T ps_6_0 -pack-optimized -fspv-preserve-interface
// CHECK-NOT: PointSize
// CHECK: OpDecorate %in_var_WIDE Location 0
// CHECK-NOT: Component
// CHECK: Location 2
// CHECK-NOT: {{Component|PointSize}}
struct Input {
    nointerpolation double3 wide[2] : WIDE;
    [[vk::builtin("PointSize")]] float size : PSIZE;
};

float main(Input input) : SV_Target { return (float)(input.wide[0].z + input.wide[1].z); }
