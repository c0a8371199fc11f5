// NVIDIA's driver crashes on a direct cast between these two pointer types.
// RUN: -fspv-target-env=vulkan1.3
struct Counts { int signed_count; };
struct Push { vk::BufferPointer<Counts> counts; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() { *vk::reinterpret_pointer_cast<uint>(&push.counts->signed_count) = 1; }
// CHECK: [[MEMBER:%\w+]] = OpAccessChain %_ptr_PhysicalStorageBuffer_int
// CHECK-NEXT: [[WORDS:%\w+]] = OpBitcast %v2uint [[MEMBER]]
// CHECK-NEXT: OpBitcast %_ptr_PhysicalStorageBuffer_uint [[WORDS]]
