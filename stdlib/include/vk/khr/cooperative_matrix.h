// Matrices that the invocations of a scope hold together (SPV_KHR_cooperative_matrix).
#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error "cooperative matrices need SPIR-V 1.6: pass -fspv-target-env=vulkan1.3"
#endif

#include <vk/khr/cooperative_instructions.h>

namespace vk {
namespace khr {

// A load or store takes a `MemoryAccessMask` if it needs one, and a layout. Its `index` and
// `stride` count elements of the buffer.
template <typename T, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
    typedef detail::Arithmetic<T> Opcodes;
    typedef SpirvOpaqueType<detail::OpTypeCooperativeMatrixKHR, T, integral_constant<uint, scope>,
                            integral_constant<uint, rows>, integral_constant<uint, columns>,
                            integral_constant<uint, use> > SpirvMatrixType;

    static const bool hasSignedIntegerComponentType = Opcodes::isSigned;

    [[vk::ext_extension("SPV_KHR_cooperative_matrix")]]
    [[vk::ext_capability(detail::CapabilityCooperativeMatrixKHR)]]
    SpirvMatrixType _matrix;

    [[vk::ext_capability(detail::CapabilityVulkanMemoryModel)]]
    static CooperativeMatrix wrap(SpirvMatrixType value) {
        CooperativeMatrix wrapped;
        wrapped._matrix = value;
        return wrapped;
    }

    static CooperativeMatrix Splat(T value) {
        return wrap(detail::unary<detail::OpCompositeConstruct, SpirvMatrixType>(value));
    }

    // The components that this invocation holds, in an order that the device chooses.
    static uint GetLength() {
        CooperativeMatrix example;
        return hlslc::matrix_length(example._matrix);
    }

    T Get(uint at) { return detail::unary<detail::OpLoad, T>(detail::component<T>(_matrix, at)); }
    void Set(T value, uint at) { detail::write(detail::component<T>(_matrix, at), value); }

    template <typename U> CooperativeMatrix<U, scope, rows, columns, use> convert() {
        typedef CooperativeMatrix<U, scope, rows, columns, use> Result;
        typedef typename Result::SpirvMatrixType Converted;
        return Result::wrap(detail::unary<detail::Conversion<T, U>::opcode, Converted>(_matrix));
    }

    template <typename U> CooperativeMatrix<U, scope, rows, columns, use> cast() {
        typedef typename detail::Stopover<U, hlsl::is_signed<T>::value>::type Stopover;
        CooperativeMatrix<Stopover, scope, rows, columns, use> between = convert<Stopover>();
        return between.template convert<U>();
    }

    template <uint Op, typename U> CooperativeMatrix with(U other) {
        return wrap(detail::binary<Op, SpirvMatrixType>(_matrix, other));
    }

    // All arithmetic is by component.
    CooperativeMatrix negate() {
        return wrap(detail::unary<Opcodes::negate, SpirvMatrixType>(_matrix));
    }

    CooperativeMatrix operator+(CooperativeMatrix y) { return with<Opcodes::add>(y._matrix); }
    CooperativeMatrix operator-(CooperativeMatrix y) { return with<Opcodes::subtract>(y._matrix); }
    CooperativeMatrix operator*(CooperativeMatrix y) { return with<Opcodes::multiply>(y._matrix); }
    CooperativeMatrix operator/(CooperativeMatrix y) { return with<Opcodes::divide>(y._matrix); }
    CooperativeMatrix operator*(T factor) { return with<detail::OpMatrixTimesScalar>(factor); }

    template <uint mask, CooperativeMatrixLayout layout, typename U>
    static CooperativeMatrix Load(StructuredBuffer<U> source, uint index, uint stride) {
        return wrap(detail::load<SpirvMatrixType>(source[index], layout, stride, mask));
    }

    template <uint mask, CooperativeMatrixLayout layout, typename U>
    static CooperativeMatrix Load(RWStructuredBuffer<U> source, uint index, uint stride) {
        return wrap(detail::load<SpirvMatrixType>(source[index], layout, stride, mask));
    }

    template <CooperativeMatrixLayout layout, typename Source>
    static CooperativeMatrix Load(Source source, uint index, uint stride) {
        return Load<MemoryAccessMaskNone, layout>(source, index, stride);
    }

    template <uint mask, CooperativeMatrixLayout layout, typename U>
    static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<U> source, uint index,
                                          uint stride) {
        return wrap(detail::load<SpirvMatrixType>(source[index], layout, stride,
                                                  mask | detail::Visible, ScopeQueueFamily));
    }

    template <CooperativeMatrixLayout layout, typename U>
    static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<U> source, uint index,
                                          uint stride) {
        return CoherentLoad<MemoryAccessMaskNone, layout>(source, index, stride);
    }

    // `source` is a `WorkgroupSpirvPointer`.
    template <uint mask, CooperativeMatrixLayout layout, typename Address>
    static CooperativeMatrix Load(Address source, uint stride) {
        return wrap(detail::load_at<SpirvMatrixType>(source, layout, stride, mask | detail::Visible,
                                                     ScopeWorkgroup));
    }

    template <CooperativeMatrixLayout layout, typename Address>
    static CooperativeMatrix Load(Address source, uint stride) {
        return Load<MemoryAccessMaskNone, layout>(source, stride);
    }

    template <uint mask, CooperativeMatrixLayout layout, typename U>
    void Store(RWStructuredBuffer<U> target, uint index, uint stride) {
        detail::store(target[index], _matrix, layout, stride, mask);
    }

    template <CooperativeMatrixLayout layout, typename U>
    void Store(RWStructuredBuffer<U> target, uint index, uint stride) {
        Store<MemoryAccessMaskNone, layout>(target, index, stride);
    }

    template <uint mask, CooperativeMatrixLayout layout, typename U>
    void CoherentStore(globallycoherent RWStructuredBuffer<U> target, uint index, uint stride) {
        detail::store(target[index], _matrix, layout, stride, mask | detail::Available,
                      ScopeQueueFamily);
    }

    template <CooperativeMatrixLayout layout, typename U>
    void CoherentStore(globallycoherent RWStructuredBuffer<U> target, uint index, uint stride) {
        CoherentStore<MemoryAccessMaskNone, layout>(target, index, stride);
    }

    // `target` is a `WorkgroupSpirvPointer`.
    template <uint mask, CooperativeMatrixLayout layout, typename Address>
    void Store(Address target, uint stride) {
        detail::store_at(target, _matrix, layout, stride, mask | detail::Available, ScopeWorkgroup);
    }

    template <CooperativeMatrixLayout layout, typename Address>
    void Store(Address target, uint stride) {
        Store<MemoryAccessMaskNone, layout>(target, stride);
    }
};

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixA =
    CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixB =
    CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

// a * b + c.
template <typename T, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<T, scope, rows, columns>
cooperativeMatrixMultiplyAdd(CooperativeMatrixA<T, scope, rows, inner> a,
                             CooperativeMatrixB<T, scope, inner, columns> b,
                             CooperativeMatrixAccumulator<T, scope, rows, columns> c) {
    c._matrix = detail::multiply_add(a._matrix, b._matrix, c._matrix, detail::Signs<T>::value);
    return c;
}

// The same for integers, with a sum that stops at the ends of their range.
template <typename T, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<T, scope, rows, columns>
cooperativeMatrixSaturatingMultiplyAdd(CooperativeMatrixA<T, scope, rows, inner> a,
                                       CooperativeMatrixB<T, scope, inner, columns> b,
                                       CooperativeMatrixAccumulator<T, scope, rows, columns> c) {
    static const uint mask =
        detail::Signs<T>::value | CooperativeMatrixOperandsSaturatingAccumulationKHRMask;
    c._matrix = detail::multiply_add(a._matrix, b._matrix, c._matrix, mask);
    return c;
}

}
}
