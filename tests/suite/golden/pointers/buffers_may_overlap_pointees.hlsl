// RUN(WRITTEN): -DUSE=*arguments.pointer=1
// RUN(WRITTEN): -DUSE=InterlockedAdd(*arguments.pointer,1)
// RUN(READ): -DUSE=value+=*arguments.pointer
// RUN(APART): -DUSE=store_alone(arguments.pointer)
// RUN(APART): -DUSE=
// WRITTEN-DAG: OpDecorate %source Aliased
// WRITTEN-DAG: OpDecorate %target Aliased
// READ-NOT: Aliased
// READ: OpDecorate %target Aliased
// APART-NOT: Aliased
// APART: OpFunction
struct Arguments { vk::BufferPointer<uint> pointer; };
[[vk::push_constant]] Arguments arguments;
StructuredBuffer<uint> source;
RWByteAddressBuffer target;

void store_alone([[vk::restrict_pointer]] vk::BufferPointer<uint> pointer) { *pointer = 1; }

[numthreads(1, 1, 1)]
void main() {
    uint value = source[0];
    USE;
    target.Store(0, value);
}
