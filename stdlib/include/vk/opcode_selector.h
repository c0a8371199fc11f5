// Arithmetic and conversions for inline SPIR-V types, chosen by the type of their components.
#pragma once

#include <type_traits>
#include <vk/spirv.h>

namespace vk {
namespace detail {

enum ArithmeticOpcode {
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
    OpFDiv
};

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

}

namespace util {

template <typename Component> struct ArithmeticSelector {
    typedef detail::Arithmetic<Component> Opcodes;

    template <typename T> static T Negate(T x) { return detail::unary<Opcodes::negate, T>(x); }
    template <typename T> static T Add(T x, T y) { return detail::binary<Opcodes::add, T>(x, y); }
    template <typename T> static T Sub(T x, T y) { return detail::binary<Opcodes::subtract, T>(x, y); }
    template <typename T> static T Mul(T x, T y) { return detail::binary<Opcodes::multiply, T>(x, y); }
    template <typename T> static T Div(T x, T y) { return detail::binary<Opcodes::divide, T>(x, y); }
};

// One instruction converts, so as in DXC an unsigned integer that becomes a wider signed one is
// extended by its highest bit.
template <typename From, typename To> struct ConversionSelector {
    template <typename Result, typename T> static Result Convert(T x) {
        return detail::unary<detail::Conversion<From, To>::opcode, Result>(x);
    }
};

}
}
