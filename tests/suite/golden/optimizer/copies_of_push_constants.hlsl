// Only a uniform index may go into push constants, so any other goes into the copy.
// RUN: -T vs_6_6 -DREAD=copy.corners[id]
// RUN: -T vs_6_6 -DREAD=pick(arguments.corners,id)
// RUN: -T vs_6_6 -DREAD=corner(arguments,id) -O0
// CHECK: [[COPY:%\w+]] = OpVariable {{%\w+}} Function
// CHECK: OpAccessChain %_ptr_Function_v4float [[COPY]]
struct Arguments { float4 corners[4]; };
[[vk::push_constant]] Arguments arguments;

float4 pick(float4 corners[4], uint id) { return corners[id]; }
float4 corner(Arguments all, uint id) { return all.corners[id]; }

float4 main(uint id : SV_VertexID) : SV_Position {
    Arguments copy = arguments;
    return READ;
}
