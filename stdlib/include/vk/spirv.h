// Enumerants of the SPIR-V specification, and pointers to groupshared memory, for inline SPIR-V.
#pragma once

namespace vk {

enum Scope {
    ScopeCrossDevice,
    ScopeDevice,
    ScopeWorkgroup,
    ScopeSubgroup,
    ScopeInvocation,
    ScopeQueueFamily,
    ScopeShaderCallKHR,
    ScopeQueueFamilyKHR = ScopeQueueFamily,
    ScopeMax = 0x7fffffff
};

enum StorageClass { StorageClassWorkgroup = 4 };

enum MemoryAccessMask {
    MemoryAccessMaskNone = 0,
    MemoryAccessVolatileMask = 1 << 0,
    MemoryAccessAlignedMask = 1 << 1,
    MemoryAccessNontemporalMask = 1 << 2,
    MemoryAccessMakePointerAvailableMask = 1 << 3,
    MemoryAccessMakePointerVisibleMask = 1 << 4,
    MemoryAccessNonPrivatePointerMask = 1 << 5,
    MemoryAccessAliasScopeINTELMaskMask = 1 << 16,
    MemoryAccessNoAliasINTELMaskMask = 1 << 17,
    MemoryAccessMakePointerAvailableKHRMask = MemoryAccessMakePointerAvailableMask,
    MemoryAccessMakePointerVisibleKHRMask = MemoryAccessMakePointerVisibleMask,
    MemoryAccessNonPrivatePointerKHRMask = MemoryAccessNonPrivatePointerMask
};

enum CooperativeMatrixUse {
    CooperativeMatrixUseMatrixAKHR,
    CooperativeMatrixUseMatrixBKHR,
    CooperativeMatrixUseMatrixAccumulatorKHR,
    CooperativeMatrixUseMax = 0x7fffffff
};

enum CooperativeMatrixLayout {
    CooperativeMatrixLayoutRowMajorKHR,
    CooperativeMatrixLayoutColumnMajorKHR,
    CooperativeMatrixLayoutRowBlockedInterleavedARM = 4202,
    CooperativeMatrixLayoutColumnBlockedInterleavedARM,
    CooperativeMatrixLayoutMax = 0x7fffffff
};

enum CooperativeMatrixOperandsMask {
    CooperativeMatrixOperandsMaskNone = 0,
    CooperativeMatrixOperandsMatrixASignedComponentsKHRMask = 1 << 0,
    CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask = 1 << 1,
    CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask = 1 << 2,
    CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask = 1 << 3,
    CooperativeMatrixOperandsSaturatingAccumulationKHRMask = 1 << 4
};

namespace detail {

static const uint OpTypePointer = 32;
static const uint OpCopyObject = 83;

template <uint Class, typename T>
using Pointer = SpirvOpaqueType<OpTypePointer, Literal<integral_constant<uint, Class> >, T>;

}

template <typename T> using WorkgroupSpirvPointer = detail::Pointer<StorageClassWorkgroup, T>;

// The address of a groupshared variable, or of a part of one.
template <typename T> [[vk::ext_instruction(detail::OpCopyObject)]]
WorkgroupSpirvPointer<T> GetGroupSharedAddress([[vk::ext_reference]] T variable);

}
