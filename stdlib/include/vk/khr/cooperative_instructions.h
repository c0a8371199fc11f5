// The instructions behind cooperative_matrix.h, which alone should use them.
#pragma once

#include <type_traits>
#include <vk/spirv.h>

namespace vk {
namespace detail {

enum Opcode {
    OpLoad = 61,
    OpStore,
    OpAccessChain = 65,
    OpCompositeConstruct = 80,
    OpConvertFToU = 109,
    OpConvertFToS,
    OpConvertSToF,
    OpConvertUToF,
    OpUConvert,
    OpSConvert,
    OpFConvert,
    OpBitcast = 124,
    OpSNegate = 126,
    OpFNegate,
    OpIAdd,
    OpFAdd,
    OpISub,
    OpFSub,
    OpIMul,
    OpFMul,
    OpUDiv,
    OpSDiv,
    OpFDiv,
    OpMatrixTimesScalar = 143,
    OpTypeCooperativeMatrixKHR = 4456,
    OpCooperativeMatrixLoadKHR,
    OpCooperativeMatrixStoreKHR,
    OpCooperativeMatrixMulAddKHR
};

static const uint CapabilityVulkanMemoryModel = 5345;
static const uint CapabilityCooperativeMatrixKHR = 6022;
static const uint StorageClassFunction = 7;

// What an access adds to its operands in order to be seen by others, or to see them.
static const uint Available =
    MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;
static const uint Visible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;

// The arithmetic of a scalar type.
template <typename T> struct Arithmetic {
    static const bool isFloat = hlsl::is_same<T, half>::value || hlsl::is_same<T, float>::value ||
                                hlsl::is_same<T, double>::value;
    static const bool isSigned = !isFloat && hlsl::is_signed<T>::value;

    static const uint negate = isFloat ? OpFNegate : OpSNegate;
    static const uint add = isFloat ? OpFAdd : OpIAdd;
    static const uint subtract = isFloat ? OpFSub : OpISub;
    static const uint multiply = isFloat ? OpFMul : OpIMul;
    static const uint divide = isFloat ? OpFDiv : isSigned ? OpSDiv : OpUDiv;

    // The four `SignedComponents` bits of a `CooperativeMatrixOperandsMask`, or none.
    static const uint signs = isSigned ? 0xf : 0;
};

template <typename From, typename To> struct Conversion {
    typedef Arithmetic<From> Source;
    typedef Arithmetic<To> Target;

    static const bool keepsSize = sizeof(From) == sizeof(To);
    static const uint floats = keepsSize ? OpCopyObject : (uint)OpFConvert;
    static const uint integers = hlsl::is_same<From, To>::value ? OpCopyObject
                                 : keepsSize                    ? (uint)OpBitcast
                                 : Source::isSigned || Target::isSigned ? (uint)OpSConvert
                                                                        : (uint)OpUConvert;
    static const uint fromFloat = Target::isSigned ? OpConvertFToS : OpConvertFToU;
    static const uint toFloat = Source::isSigned ? OpConvertSToF : OpConvertUToF;
    static const uint opcode = Source::isFloat ? (Target::isFloat ? floats : fromFloat)
                                               : (Target::isFloat ? toFloat : integers);
};

// Only `OpSConvert` may give a signed result, and it extends the sign. So an unsigned integer
// reaches a signed one through the unsigned type of that size.
template <typename To, bool fromSigned> struct Stopover { typedef To type; };
template <> struct Stopover<int, false> { typedef uint type; };
template <> struct Stopover<int64_t, false> { typedef uint64_t type; };

template <uint Op, typename Result, typename X> [[vk::ext_instruction(Op)]]
Result unary(X x);

template <uint Op, typename Result, typename X, typename Y> [[vk::ext_instruction(Op)]]
Result binary(X x, Y y);

template <typename T, typename Matrix> [[vk::ext_instruction(OpAccessChain)]]
Pointer<StorageClassFunction, T> component([[vk::ext_reference]] Matrix whole, uint index);

template <typename Address, typename T> [[vk::ext_instruction(OpStore)]]
void write(Address address, T value);

template <typename Matrix, typename T> [[vk::ext_instruction(OpCooperativeMatrixLoadKHR)]]
Matrix load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint mask);

template <typename Matrix, typename T> [[vk::ext_instruction(OpCooperativeMatrixLoadKHR)]]
Matrix load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint mask,
            uint scope);

template <typename Matrix, typename Address> [[vk::ext_instruction(OpCooperativeMatrixLoadKHR)]]
Matrix load_at(Address first, uint layout, uint stride, [[vk::ext_literal]] uint mask, uint scope);

template <typename T, typename Matrix> [[vk::ext_instruction(OpCooperativeMatrixStoreKHR)]]
void store([[vk::ext_reference]] T first, Matrix value, uint layout, uint stride,
           [[vk::ext_literal]] uint mask);

template <typename T, typename Matrix> [[vk::ext_instruction(OpCooperativeMatrixStoreKHR)]]
void store([[vk::ext_reference]] T first, Matrix value, uint layout, uint stride,
           [[vk::ext_literal]] uint mask, uint scope);

template <typename Address, typename Matrix> [[vk::ext_instruction(OpCooperativeMatrixStoreKHR)]]
void store_at(Address first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint mask,
              uint scope);

template <typename A, typename B, typename C> [[vk::ext_instruction(OpCooperativeMatrixMulAddKHR)]]
C multiply_add(A a, B b, C c, [[vk::ext_literal]] uint mask);

}
}
