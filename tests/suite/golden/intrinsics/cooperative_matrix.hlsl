// RUN: -fspv-target-env=vulkan1.3 -enable-16bit-types
#include <vk/khr/cooperative_matrix.h>

using A = vk::khr::CooperativeMatrixA<int, vk::ScopeSubgroup, 16, 8>;
using B = vk::khr::CooperativeMatrixB<int, vk::ScopeSubgroup, 8, 16>;
using Sum = vk::khr::CooperativeMatrixAccumulator<int, vk::ScopeSubgroup, 16, 16>;
static const vk::CooperativeMatrixLayout ByRows = vk::CooperativeMatrixLayoutRowMajorKHR;

StructuredBuffer<int> source;
globallycoherent RWStructuredBuffer<int> target;
groupshared int tile[256];

[numthreads(32, 1, 1)]
void main() {
    A a = A::Load<ByRows>(source, 0, 8);
    // CHECK: OpCooperativeMatrixLoadKHR
    B b = B::Load<ByRows>(vk::GetGroupSharedAddress(tile[0]), 16);
    // CHECK: OpCooperativeMatrixLoadKHR {{.*}} MakePointerVisible|NonPrivatePointer %uint_2
    Sum sum = vk::khr::cooperativeMatrixMultiplyAdd(a, b, Sum::Splat(1));
    // CHECK: OpCooperativeMatrixMulAddKHR {{.*}} MatrixASignedComponentsKHR|
    sum = sum.negate() / Sum::CoherentLoad<ByRows>(target, 0, 16) * 2;
    // CHECK: OpSNegate
    // CHECK: OpSDiv
    // CHECK: OpMatrixTimesScalar
    for (uint i = 0; i < Sum::GetLength(); ++i) sum.Set(sum.Get(i) + 1, i);
    // CHECK: OpCooperativeMatrixLengthKHR
    sum.cast<float>().Store<ByRows>(target, 0, 16);
    // CHECK: OpConvertSToF
    // CHECK: OpCooperativeMatrixStoreKHR
    sum.CoherentStore<ByRows>(target, 256, 16);
    // CHECK: OpCooperativeMatrixStoreKHR {{.*}} MakePointerAvailable|NonPrivatePointer %uint_5
    sum.Store<ByRows>(vk::GetGroupSharedAddress(tile[0]), 16);
    // CHECK: OpCooperativeMatrixStoreKHR {{.*}} MakePointerAvailable|NonPrivatePointer %uint_2
}
