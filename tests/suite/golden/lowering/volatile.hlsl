// Two equal reads whose results nothing uses both stay.
// RUN: -DREAD=*arguments.flag
// RUN: -DREAD=arguments.record->flag
// RUN: -DREAD=*&arguments.record->flag
// RUN: -DREAD=read(*arguments.flag)
// RUN: -DREAD=records[0].flag
// RUN: -DREAD=words[1][0]
// RUN: -DREAD=elements[0]
// RUN: -DREAD=bytes.Load(0)
// RUN: -DREAD=cell
// RUN: -DREAD=read(cell)
// RUN: -DREAD=read_volatile(plain[0])
// RUN: -DREAD=first(plain)
// RUN: -DREAD=bundle.words[0]
// RUN: -DREAD=first_of_any(bundle.words)
// RUN: -DREAD=listed[0]
// RUN: -DREAD=raw((uint64_t)arguments.record)
// RUN: -DREAD=cell -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model -O0
// CHECK-COUNT-2: OpLoad %uint {{%\w+}} Volatile
// CHECK-NOT: OpLoad
struct Record { uint other; volatile uint flag; };
struct Arguments { vk::BufferPointer<volatile uint> flag; vk::BufferPointer<Record> record; };
struct Bundle { volatile RWStructuredBuffer<uint> words; };
[[vk::push_constant]] Arguments arguments;
StructuredBuffer<Record> records;
volatile RWStructuredBuffer<uint> words[2];
RWStructuredBuffer<volatile uint> elements;
volatile ByteAddressBuffer bytes;
RWStructuredBuffer<uint> plain;
Bundle bundle;
volatile groupshared uint cell;

uint read(inout uint word) { return word; }
uint read_volatile(inout volatile uint word) { return word; }
uint first(volatile RWStructuredBuffer<uint> buffer) { return buffer[0]; }
uint first_of_any(RWStructuredBuffer<uint> buffer) { return buffer[0]; }
uint raw(uint64_t address) { return vk::RawBufferLoad<volatile uint>(address); }

[numthreads(1, 1, 1)]
void main() {
    volatile StructuredBuffer<uint> listed = ResourceDescriptorHeap[0];
    READ;
    READ;
}
