// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-target-env=vulkan1.3
// CHECK-DAG: OpDecorate %numbers NonWritable
// CHECK-DAG: OpDecorate %bytes NonWritable
// CHECK-DAG: OpDecorate %Table NonWritable
// CHECK-DAG: OpDecorate %ResourceDescriptorHeap NonWritable
// CHECK-NOT: OpDecorate %target NonWritable
[[vk::ext_decorate(24)]] StructuredBuffer<uint> numbers;
ByteAddressBuffer bytes[2];
tbuffer Table { uint entry; };
RWStructuredBuffer<uint> target;

[numthreads(1, 1, 1)]
void main() {
    StructuredBuffer<uint> listed = ResourceDescriptorHeap[0];
    uint sum = numbers[0] + bytes[1].Load(0) + entry + listed[0];
    target[0] = sum;
}
