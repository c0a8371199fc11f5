//! The names that the checker provides itself, because HLSL could not declare them.

use hlslc_hir::Heap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Vector,
    Matrix,
    /// `hlslc::Shaped<E, T>`: the shape of `T` with the scalar `E`.
    Shaped,
    /// `hlslc::Component<T>`: the first scalar in `T`.
    Component,
    /// `hlslc::Pointer<P>`: `P` if it is a pointer, and otherwise an error. It deduces nothing.
    Pointer,
    BufferPointer,
    SpirvType,
    SpirvOpaqueType,
    Literal,
    IntegralConstant,
    ResultId,
    ExtType,

    StaticPointerCast,
    ReinterpretPointerCast,
    RawBufferLoad,
    RawBufferStore,

    StrideOf,
    Null,
    Heap(Heap),
}

/// Each with its namespace, its name and a line of documentation.
#[rustfmt::skip]
pub static BUILTINS: &[(Builtin, &str, &str, &str)] = &[
    (Builtin::Vector, "", "vector", "`vector<T, N>` has `N` components of the scalar type `T`."),
    (Builtin::Matrix, "", "matrix", "`matrix<T, R, C>` has `R` rows and `C` columns of `T`."),
    (Builtin::Null, "", "nullptr", "The pointer that points to nothing."),
    (Builtin::Heap(Heap::Resource), "", "ResourceDescriptorHeap",
        "The heap of textures and buffers. An element takes the type that it is assigned to."),
    (Builtin::Heap(Heap::Sampler), "", "SamplerDescriptorHeap", "The heap of samplers."),
    (Builtin::Shaped, "hlslc", "Shaped", "The shape of a type, with another scalar."),
    (Builtin::Component, "hlslc", "Component", "The first scalar in a type."),
    (Builtin::Pointer, "hlslc", "Pointer", "A type, which must be a pointer."),
    (Builtin::StrideOf, "vk", "stride_of", "`stride_of<T>` is the step of a pointer to `T`, in bytes."),
    (Builtin::BufferPointer, "vk", "BufferPointer",
        "`BufferPointer<T, A>` is the device address of a `T`, and a multiple of `A`."),
    (Builtin::SpirvType, "vk", "SpirvType",
        "A SPIR-V type, given by its opcode, size, alignment and operands."),
    (Builtin::SpirvOpaqueType, "vk", "SpirvOpaqueType",
        "A SPIR-V type without a size, given by its opcode and operands."),
    (Builtin::Literal, "vk", "Literal", "Makes a constant a literal operand of a SPIR-V type."),
    (Builtin::IntegralConstant, "vk", "integral_constant",
        "`integral_constant<T, N>` is a constant as an operand of a SPIR-V type."),
    (Builtin::ResultId, "vk", "ext_result_id", "The result of an inline SPIR-V instruction."),
    (Builtin::ExtType, "vk", "ext_type", "The type that `vk::ext_type_def` gave this number."),
    (Builtin::StaticPointerCast, "vk", "static_pointer_cast",
        "Casts a pointer to a base of its pointee, or to or from `void`."),
    (Builtin::ReinterpretPointerCast, "vk", "reinterpret_pointer_cast",
        "`reinterpret_pointer_cast<T, A>(p)` is the same address as a pointer to `T`."),
    (Builtin::RawBufferLoad, "vk", "RawBufferLoad",
        "`RawBufferLoad<T>(address, alignment)` reads a `T` at a device address."),
    (Builtin::RawBufferStore, "vk", "RawBufferStore",
        "`RawBufferStore(address, value, alignment)` writes `value` at a device address."),
];

impl Builtin {
    pub fn named(namespace: &str, name: &str) -> Option<Builtin> {
        BUILTINS.iter().find(|it| it.2 == name && it.1 == namespace).map(|it| it.0)
    }

    pub fn documentation(self) -> &'static str {
        BUILTINS.iter().find(|it| it.0 == self).map_or("", |it| it.3)
    }

    pub fn is_function(self) -> bool {
        use Builtin::*;
        matches!(self, StaticPointerCast | ReinterpretPointerCast | RawBufferLoad | RawBufferStore)
    }

    pub fn is_type(self) -> bool {
        !self.is_function() && !matches!(self, Builtin::StrideOf | Builtin::Null | Builtin::Heap(_))
    }
}
