// A partially bound descriptor may be invalid while no invocation takes the branch that uses it.
// RUN: -T ps_6_6 -DUSE=if(flags.on)c*=fog
// RUN: -T ps_6_6 -DUSE=c=flags.on?loose:c
// RUN: -T ps_6_6 -DUSE=c.x=flags.on&&block.value.x>0
// RUN: -T ps_6_6 -DUSE=[flatten]if(flags.on)c+=block.value
// RUN: -T ps_6_6 -DUSE=c+=fog_if(flags.on)
// CHECK: OpBranchConditional
// CHECK: OpAccessChain %_ptr_Uniform_
struct Flags { uint on; };
struct Block { float4 value; };
[[vk::push_constant]] Flags flags;
cbuffer Fog { float4 fog; };
ConstantBuffer<Block> block;
float4 loose;

float4 fog_if(bool is_on) {
    if (!is_on) return 0;
    return fog;
}

float4 main(float4 c : COLOR) : SV_Target {
    USE;
    return c;
}
