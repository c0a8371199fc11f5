// A buffer that reaches an access through a parameter is judged by its own rule. The offset of `array`
// suits push constants, and no constant buffer, wherever that comes from.
// RUN: -DBUFFER=Pushed
// RUN: -DBUFFER=ResourceDescriptorHeap[0]
struct Constants { uint first; [[vk::offset(4)]] uint array[2]; };
[[vk::push_constant]] ConstantBuffer<Constants> Pushed;
RWStructuredBuffer<uint> Out;

uint read(ConstantBuffer<Constants> constants) { return constants.array[1]; }

[numthreads(1, 1, 1)]
void main() {
    ConstantBuffer<Constants> constants = BUFFER;
    Out[0] = read(constants);
}
