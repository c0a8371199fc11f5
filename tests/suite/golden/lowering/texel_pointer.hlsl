// An image that inline SPIR-V takes by reference is not loaded.
typedef vk::SpirvOpaqueType</* OpTypePointer */ 32, vk::Literal<vk::integral_constant<uint, /* Image */ 11> >, uint> Texel;

[[vk::ext_instruction(/* OpImageTexelPointer */ 60)]]
Texel texel_of([[vk::ext_reference]] RWTexture2D<uint> image, uint2 position, uint sample_index);

[[vk::ext_instruction(/* OpAtomicIIncrement */ 232)]]
uint increment(Texel texel, uint scope, uint semantics);

RWTexture2D<uint> counts;

[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { increment(texel_of(counts, id, 0), vk::DeviceScope, 0); }
// CHECK: OpImageTexelPointer %_ptr_Image_uint %counts
// CHECK: OpAtomicIIncrement
