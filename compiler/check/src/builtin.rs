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

impl Builtin {
    pub fn named(namespace: &str, name: &str) -> Option<Builtin> {
        Some(match (namespace, name) {
            ("", "vector") => Builtin::Vector,
            ("", "matrix") => Builtin::Matrix,
            ("", "nullptr") => Builtin::Null,
            ("", "ResourceDescriptorHeap") => Builtin::Heap(Heap::Resource),
            ("", "SamplerDescriptorHeap") => Builtin::Heap(Heap::Sampler),
            ("hlslc", "Shaped") => Builtin::Shaped,
            ("hlslc", "Component") => Builtin::Component,
            ("hlslc", "Pointer") => Builtin::Pointer,
            ("vk", "stride_of") => Builtin::StrideOf,
            ("vk", "BufferPointer") => Builtin::BufferPointer,
            ("vk", "SpirvType") => Builtin::SpirvType,
            ("vk", "SpirvOpaqueType") => Builtin::SpirvOpaqueType,
            ("vk", "Literal") => Builtin::Literal,
            ("vk", "integral_constant") => Builtin::IntegralConstant,
            ("vk", "ext_result_id") => Builtin::ResultId,
            ("vk", "ext_type") => Builtin::ExtType,
            ("vk", "static_pointer_cast") => Builtin::StaticPointerCast,
            ("vk", "reinterpret_pointer_cast") => Builtin::ReinterpretPointerCast,
            ("vk", "RawBufferLoad") => Builtin::RawBufferLoad,
            ("vk", "RawBufferStore") => Builtin::RawBufferStore,
            _ => return None,
        })
    }

    pub fn is_function(self) -> bool {
        use Builtin::*;
        matches!(self, StaticPointerCast | ReinterpretPointerCast | RawBufferLoad | RawBufferStore)
    }

    pub fn is_type(self) -> bool {
        !self.is_function() && !matches!(self, Builtin::StrideOf | Builtin::Null | Builtin::Heap(_))
    }
}
