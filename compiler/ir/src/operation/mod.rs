//! What is known about each operation. `table.rs` says it once, and passes ask here.

mod inline;
pub(crate) mod signature;
mod table;

use bitflags::bitflags;

use crate::StageLimit;
pub use table::{
    DerivativeOp, FoldOp, HitOp, ImageOp, InterpolateOp, MathOp, RayQueryOp, SystemOp, Terminator,
    WaveOp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Properties {
    pub effect: Effect,
    pub traits: Traits,
    /// Which stages have it, unless all do.
    pub limit: Option<StageLimit>,
}

impl Properties {
    pub fn has(self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }
}

/// What the optimizer must respect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The result depends on the operands alone.
    Pure,
    /// It may be dropped if unused, but never merged or moved: it reads memory or other
    /// invocations.
    Pinned,
    /// It is kept, in order, and may read or write any memory that is not private to the
    /// invocation, and any place among its operands.
    Writes,
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u16 {
        /// What it does depends on which other invocations run it together with this one.
        const CONVERGENT = 1;
        /// It takes derivatives, so the whole quad must run it.
        const DERIVATIVES = 1 << 1;
        /// It exchanges values within a quad.
        const QUAD = 1 << 2;
        /// It may run where it was not asked for, on any operands.
        const SPECULATABLE = 1 << 3;
        /// It costs about as much as an addition.
        const CHEAP = 1 << 4;
        /// Where a lane of its result is unused, the mid-end may put anything in that of its
        /// operands.
        const LANEWISE = 1 << 5;
        /// SPIR-V lacks it for doubles, so the mid-end computes it in floats.
        const NO_DOUBLES = 1 << 6;
        /// It needs a sampler, as an operand or combined with its texture.
        const SAMPLES = 1 << 7;
        /// Its texel offset need not be constant.
        const ANY_OFFSET = 1 << 8;
    }
}

/// The instruction of SPIR-V that an operation becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Core(spirv::Op),
    Glsl(spirv::GlslStd450Op),
    NonSemantic(NonSemantic),
}

/// An extended set with one instruction, whose number is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NonSemantic {
    DebugPrintf,
    DebugBreak,
}

impl NonSemantic {
    pub fn name(self) -> &'static str {
        match self {
            NonSemantic::DebugPrintf => "NonSemantic.DebugPrintf",
            NonSemantic::DebugBreak => "NonSemantic.DebugBreak",
        }
    }
}

/// The name of the extended set of [`Opcode::Glsl`].
pub const GLSL_SET: &str = "GLSL.std.450";

/// Spells [`Properties`] as `Effect, TRAIT | TRAIT; StageLimit`, of which the last two are
/// optional.
macro_rules! properties {
    ($effect:ident $(, $($trait:ident)|+)? $(; $limit:ident)?) => {
        Properties {
            effect: Effect::$effect,
            traits: Traits::empty() $($(| Traits::$trait)+)?,
            limit: None $(.or(Some(StageLimit::$limit)))?,
        }
    };
}

/// Spells a signature as `(operands) -> result`.
macro_rules! takes {
    (($($operand:expr),*) -> $result:expr) => {
        const { Signature { operands: &[$($operand),*], result: $result } }
    };
}

/// Declares an enum for each family of operations. A family has groups of rows that share the
/// properties in the brackets before them, and a row is `Name = opcode (operands) -> result;`.
macro_rules! operations {
    ($($(#[$doc:meta])* pub enum $family:ident {$(
        [$($properties:tt)*] {$(
            $name:ident = $set:ident::$opcode:ident ($($operand:expr),*) -> $result:expr;
        )+}
    )+})+) => {
        $(
            hlslc_hir::named_enum! { $(#[$doc])* pub enum $family { $($($name,)+)+ } }

            impl $family {
                #[inline]
                pub fn properties(self) -> Properties {
                    match self {
                        $($(Self::$name)|+ => properties!($($properties)*),)+
                    }
                }

                pub fn opcode(self) -> Opcode {
                    match self {
                        $($(Self::$name => Opcode::$set($set::$opcode),)+)+
                    }
                }

                pub(crate) fn signature(self) -> Signature {
                    match self {
                        $($(Self::$name => takes!(($($operand),*) -> $result),)+)+
                    }
                }
            }
        )+

        /// Those of the operation that becomes `opcode`, if one does.
        pub(super) fn properties_of(opcode: Opcode) -> Option<Properties> {
            match opcode {
                $($($(Opcode::$set($set::$opcode) => Some($family::$name.properties()),)+)+)+
                _ => None,
            }
        }
    };
}

use {operations, properties, takes};
