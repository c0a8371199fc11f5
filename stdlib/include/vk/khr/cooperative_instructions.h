// The instructions behind cooperative_matrix.h, which alone should use them.
#pragma once

#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace detail {

enum MatrixOpcode {
    OpLoad = 61,
    OpStore,
    OpAccessChain = 65,
    OpCompositeConstruct = 80,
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

// The four `SignedComponents` bits of a `CooperativeMatrixOperandsMask`, or none.
template <typename T> struct Signs {
    static const uint value = Arithmetic<T>::isSigned ? 0xf : 0;
};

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
