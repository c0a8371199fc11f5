struct Wide { double value; };
struct Push { vk::BufferPointer<uint> word; vk::BufferPointer<const uint> fixed; vk::BufferPointer<Wide, 4> loose; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Buffer1;

uint& local() { uint value = 1; return value; }
uint& temporary() { return *push.word + 1; }
uint& bound() { return Buffer1[0]; }
uint& writable() { return *push.fixed; }
float& converted() { return *push.word; }
Wide& misaligned() { return *push.loose; }
const uint& constant() { return *push.word; }
void parameter(uint& value) {}
struct Holder { uint& member; };

[numthreads(1, 1, 1)]
void main() {
    uint& alias = *push.word;
    constant() = 1;
}
