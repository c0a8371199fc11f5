// Inline SPIR-V may ask for the Vulkan memory model after accesses that it changes.
// RUN: -fspv-target-env=vulkan1.3 -DFIELD=ASK -DFUNCTION=
// RUN: -fspv-target-env=vulkan1.3 -DFIELD= -DFUNCTION=ASK
#define ASK [[vk::ext_capability(/* VulkanMemoryModel */ 5345)]]
struct Item { FIELD uint value; };
FUNCTION [[vk::ext_instruction(/* OpNot */ 200)]] uint invert(uint value);
globallycoherent RWStructuredBuffer<uint> Shared;
StructuredBuffer<Item> Items;

[numthreads(1, 1, 1)]
void main() {
    Shared[0] = 1;
    Shared[1] = invert(Items[0].value);
}
// CHECK: OpMemoryModel Logical Vulkan
// CHECK-NOT: Coherent
// CHECK: OpStore {{%\w+}} %uint_1 MakePointerAvailable
