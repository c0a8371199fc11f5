// RUN: -DCASE=1 -fspv-target-env=vulkan1.3
// RUN: -DCASE=2 -fspv-target-env=vulkan1.3
#if CASE == 1
struct Record { vk::SpirvType<20, 4, 4> flag; uint count; };
vk::BufferPointer<Record> record;

void run() { record->count = 1; }
#else
struct Record { [[vk::ext_decorate(35, 0)]] bool flag; };
using Address = vk::SpirvType<32, 8, 8, vk::Literal<vk::integral_constant<uint, 5349> >, Record>;
[[vk::ext_instruction(124)]] [[vk::ext_capability(5347)]] Address point_to(uint2 address);
[[vk::ext_instruction(62)]] void store(Address address, Record record);

void run() { store(point_to(0), (Record)0); }
#endif

[numthreads(1, 1, 1)]
void main() { run(); }
