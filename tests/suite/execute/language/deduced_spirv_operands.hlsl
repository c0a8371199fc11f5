// Templates deduce the operands of inline SPIR-V types, also through aliases.
// MEMORY Data: 7 8
// PUSH: @Data
// EXPECT Out: 8 5349 1 0 32
struct Push { uint2 address; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> Out;

template <uint Value> using Word = vk::Literal<vk::integral_constant<uint, Value> >;
template <uint Class, class T> using Pointer = vk::SpirvType<32, 8, 8, Word<Class>, T>;
template <class T> using Address = Pointer<5349, T>;

template <class T> [[vk::ext_instruction(124)]] [[vk::ext_capability(5347)]] Address<T> point_to(uint2 address);
template <class T> [[vk::ext_instruction(61)]] T load(Address<T> p, [[vk::ext_literal]] uint mask = 2, [[vk::ext_literal]] uint alignment = 4);

template <class P> struct Traits { static const uint storage = 0; static const bool is_pointer = false; };
template <uint Class, class T> struct Traits<Pointer<Class, T> > { static const uint storage = Class; static const bool is_pointer = true; };

template <class P> struct Opcode;
template <uint Op, class A, class B> struct Opcode<vk::SpirvOpaqueType<Op, A, B> > { static const uint value = Op; };

[numthreads(1, 1, 1)]
void main() {
    Out[0] = load(point_to<uint2>(push.address)).y;
    Out[1] = Traits<Address<float> >::storage;
    Out[2] = Traits<Address<float> >::is_pointer;
    Out[3] = Traits<float>::is_pointer;
    Out[4] = Opcode<vk::SpirvOpaqueType<32, Word<4>, int> >::value;
}
