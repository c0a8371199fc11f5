// A struct whose offsets are inline SPIR-V keeps them behind an inline pointer, and loads whole.
// MEMORY Data: 1 2 3 4
// PUSH: @Data
// EXPECT Out: 2 4
struct Push { uint2 address; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

struct Spaced { [[vk::ext_decorate(35, 4)]] uint a; [[vk::ext_decorate(35, 12)]] uint b; };
using Address = vk::SpirvType<32, 8, 8, vk::Literal<vk::integral_constant<uint, 5349> >, Spaced>;

[[vk::ext_instruction(124)]] [[vk::ext_capability(5347)]] Address point_to(uint2 address);
[[vk::ext_instruction(61)]] Spaced load(Address p, [[vk::ext_literal]] uint mask, [[vk::ext_literal]] uint alignment);

[numthreads(1, 1, 1)]
void main() {
    Spaced spaced = load(point_to(push.address), 2, 4);
    Out[0] = spaced.a;
    Out[1] = spaced.b;
}
