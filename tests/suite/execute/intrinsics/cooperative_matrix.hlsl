// A product of matrices, with each component then changed by the invocation that holds it.
// Each device has shapes and a wave size of its own.
// DEVICE: llvmpipe
// REQUIRES: VK_KHR_cooperative_matrix
// RUN: -enable-16bit-types
// BUFFER In {Format: Float16}: 2.0*64
// EXPECT Out: 99.0*64
#include <vk/khr/cooperative_matrix.h>

using A = vk::khr::CooperativeMatrixA<half, vk::ScopeSubgroup, 8, 8>;
using B = vk::khr::CooperativeMatrixB<half, vk::ScopeSubgroup, 8, 8>;
using Sum = vk::khr::CooperativeMatrixAccumulator<float, vk::ScopeSubgroup, 8, 8>;
using HalfSum = vk::khr::CooperativeMatrixAccumulator<half, vk::ScopeSubgroup, 8, 8>;
static const vk::CooperativeMatrixLayout ByRows = vk::CooperativeMatrixLayoutRowMajorKHR;

StructuredBuffer<half> In;
RWStructuredBuffer<float> Out;

[numthreads(8, 1, 1)]
void main() {
    A a = A::Load<ByRows>(In, 0, 8);
    Sum sum = vk::khr::cooperativeMatrixMultiplyAdd(a, B::Splat(3), HalfSum::Splat(1)).cast<float>();
    for (uint i = 0; i < Sum::GetLength(); ++i) sum.Set(sum.Get(i) + 0.5, i);
    (sum * 2).Store<ByRows>(Out, 0, 8);
}
