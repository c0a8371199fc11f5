// A variable that nothing uses does not bring its resource or constant into the module.
// RUN: -fspv-debug=vulkan
// CHECK-NOT: OpDecorate %Unused
// CHECK-NOT: SpecId
// CHECK: OpIMul
RWStructuredBuffer<uint> Data;
StructuredBuffer<uint> Unused;
[[vk::constant_id(1)]] const uint chosen = 1;

[numthreads(1, 1, 1)]
void main() {
    uint loaded = Unused[0];
    uint constant = chosen;
    uint live = Data[0];
    uint computed = live * 3;
    Data[1] = live;
}
