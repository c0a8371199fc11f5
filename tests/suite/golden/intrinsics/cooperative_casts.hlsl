// An unsigned integer is extended with zeros on its way to a wider signed one.
// RUN: -enable-16bit-types -fspv-target-env=vulkan1.3
// CHECK: [[WIDE:%\d+]] = OpUConvert
// CHECK-NEXT: OpBitcast {{%\w+}} [[WIDE]]
#include <vk/khr/cooperative_matrix.h>

using Narrow = vk::khr::CooperativeMatrixAccumulator<uint16_t, vk::ScopeSubgroup, 8, 8>;
static const vk::CooperativeMatrixLayout ByRows = vk::CooperativeMatrixLayoutRowMajorKHR;
StructuredBuffer<uint16_t> In;
RWStructuredBuffer<int> Out;

[numthreads(8, 1, 1)]
void main() { Narrow::Load<ByRows>(In, 0, 8).cast<int>().Store<ByRows>(Out, 0, 8); }
