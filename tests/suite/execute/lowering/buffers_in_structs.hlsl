// The members take consecutive bindings, and so do their counters.
// BUFFER Scale {Kind: ConstantBuffer}: 10 0 0 0
// BUFFER Source: 1 2
// BUFFER Bytes: 7
// BUFFER Queue {HasCounter: true}: 0 0
// BUFFER Stack {HasCounter: true}: 0 0
// EXPECT Queue {Counters: [2]}: 10 20
// EXPECT Stack {Counters: [1]}: 7 0
struct Scale { uint factor; };
struct Inputs { ConstantBuffer<Scale> scale; StructuredBuffer<uint> source; ByteAddressBuffer bytes; };
struct Pass { Inputs inputs; AppendStructuredBuffer<uint> queue; RWStructuredBuffer<uint> stack; };
[[vk::binding(0), vk::counter_binding(103)]] Pass work;

uint scaled(Inputs inputs, uint at) { return inputs.source[at] * inputs.scale.factor; }
void push(Pass to, uint value) { to.stack[to.stack.IncrementCounter()] = value; }

[numthreads(1, 1, 1)]
void main() {
    work.queue.Append(scaled(work.inputs, 0));
    work.queue.Append(scaled(work.inputs, 1));
    push(work, work.inputs.bytes.Load(0));
}
