// RUN: -O0
[[vk::ext_capability(39), vk::ext_type_def(4, 21)]]
void define_integer([[vk::ext_literal]] int bits, [[vk::ext_literal]] int is_signed);
[[vk::ext_type_def(5, 23)]]
void define_vector([[vk::ext_reference]] vk::ext_type<4> component, [[vk::ext_literal]] int count);

[[vk::ext_instruction(113)]] vk::ext_type<5> narrow(uint3 value);
[[vk::ext_instruction(113)]] uint3 widen(vk::ext_type<5> value);

RWStructuredBuffer<uint3> Data;

[numthreads(1, 1, 1)]
void main() {
    define_integer(8, 0);
    vk::ext_type<4> byte;
    define_vector(byte, 3);
    Data[0] = widen(narrow(Data[1]));
}
// CHECK: %uchar = OpTypeInt 8 0
// CHECK: %v3uchar = OpTypeVector %uchar 3
// CHECK: OpUConvert %v3uchar
