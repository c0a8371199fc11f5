//! What a declaration says besides its name and type.

use bitflags::bitflags;
use hlslc_source::{Span, Symbol};

use crate::{Attribute, AttributeKind, AttributeValue, Intrinsic};

/// The modifiers, semantic, register and attributes of a variable, parameter, field, struct or
/// function.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    /// The one that applies to the profile being compiled.
    pub register: Option<Register>,
    /// `packoffset`, in bytes.
    pub pack_offset: Option<u32>,
    pub attributes: Vec<Attribute>,
}

impl Annotations {
    /// The first attribute of this kind.
    pub fn get(&self, kind: AttributeKind) -> Option<&Attribute> {
        self.all(kind).next()
    }

    pub fn all(&self, kind: AttributeKind) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(move |attribute| attribute.kind == kind)
    }

    pub fn has(&self, kind: AttributeKind) -> bool {
        self.get(kind).is_some()
    }

    /// What a library function's `[[hlslc::intrinsic]]` names.
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        match self.get(AttributeKind::Intrinsic)?.arguments[..] {
            [AttributeValue::Intrinsic(intrinsic), ..] => Some(intrinsic),
            _ => None,
        }
    }

    /// The decorations of inline SPIR-V.
    pub fn decorations(&self) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(|attribute| attribute.is_decoration())
    }
}

bitflags! {
    /// The modifiers that outlive the checker. Each is named after its keyword.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u32 {
        const CONST = 1;
        const PRECISE = 1 << 1;
        const UNIFORM = 1 << 2;
        const GROUPSHARED = 1 << 3;
        const GLOBALLYCOHERENT = 1 << 4;
        const REORDERCOHERENT = 1 << 5;
        const LINEAR = 1 << 6;
        const CENTROID = 1 << 7;
        const NOINTERPOLATION = 1 << 8;
        const NOPERSPECTIVE = 1 << 9;
        const SAMPLE = 1 << 10;
        const POINT = 1 << 11;
        const LINE = 1 << 12;
        const TRIANGLE = 1 << 13;
        const LINEADJ = 1 << 14;
        const TRIANGLEADJ = 1 << 15;
        const INDICES = 1 << 16;
        const VERTICES = 1 << 17;
        const PRIMITIVES = 1 << 18;
        const PAYLOAD = 1 << 19;
        const VOLATILE = 1 << 20;
        const CONSTEXPR = 1 << 21;
    }
}

/// `: TEXCOORD1`, as written.
#[derive(Clone, Copy, Debug)]
pub struct Semantic {
    pub name: Symbol,
    pub span: Span,
}

/// `: register(t3, space1)`, or `: register(space1)`.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// The letter, in lower case, and the number.
    pub slot: Option<(char, u32)>,
    pub space: Option<u32>,
    pub span: Span,
}

impl Modifiers {
    /// Whether a resource with these is coherent. Vulkan's default memory model has one kind of
    /// coherence, which covers `reordercoherent` too.
    pub fn is_coherent(self) -> bool {
        self.intersects(Modifiers::GLOBALLYCOHERENT | Modifiers::REORDERCOHERENT)
    }
}
