//! Scalar types.

use crate::Number;

/// A scalar type as the language tells them apart. Several share one
/// [representation](Self::stored).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    I8,
    U8,
    /// `half` without `-enable-16bit-types`: a `float` under another name.
    WideHalf,
    Min10Float,
    Min16Float,
    Min12Int,
    Min16Int,
    Min16Uint,
    /// The same five with `-enable-16bit-types`, where they have exactly 16 bits.
    NarrowMin10Float,
    NarrowMin16Float,
    NarrowMin12Int,
    NarrowMin16Int,
    NarrowMin16Uint,
    /// `int8_t4_packed`.
    PackedI8,
    /// `uint8_t4_packed`.
    PackedU8,
    /// An integer literal that its context has not yet given a type. Only the checker sees it.
    LiteralInt,
    /// The same for a floating-point literal.
    LiteralFloat,
}

use Scalar::*;

impl Scalar {
    /// Every scalar, in the order of its discriminant.
    #[rustfmt::skip]
    pub const ALL: [Scalar; 27] = [
        Bool, I16, U16, I32, U32, I64, U64, F16, F32, F64, I8, U8, WideHalf, Min10Float, Min16Float,
        Min12Int, Min16Int, Min16Uint, NarrowMin10Float, NarrowMin16Float, NarrowMin12Int,
        NarrowMin16Int, NarrowMin16Uint, PackedI8, PackedU8, LiteralInt, LiteralFloat,
    ];

    /// The representation: one of the first twelve scalars.
    pub const fn stored(self) -> Scalar {
        match self {
            WideHalf | Min10Float | Min16Float => F32,
            Min12Int | Min16Int => I32,
            Min16Uint | PackedI8 | PackedU8 => U32,
            LiteralInt => I64,
            LiteralFloat => F64,
            other => other.native(),
        }
    }

    /// The 16-bit type that a narrow minimum-precision type differs from in name only.
    pub const fn native(self) -> Scalar {
        match self {
            NarrowMin10Float | NarrowMin16Float => F16,
            NarrowMin12Int | NarrowMin16Int => I16,
            NarrowMin16Uint => U16,
            other => other,
        }
    }

    /// What a minimum-precision type is with `-enable-16bit-types`.
    pub const fn narrowed(self) -> Scalar {
        match self {
            Min10Float => NarrowMin10Float,
            Min16Float => NarrowMin16Float,
            Min12Int => NarrowMin12Int,
            Min16Int => NarrowMin16Int,
            Min16Uint => NarrowMin16Uint,
            other => other,
        }
    }

    /// The width of the representation. A `bool` takes 32 bits in memory.
    pub const fn bits(self) -> u32 {
        match self.stored() {
            I8 | U8 => 8,
            I16 | U16 | F16 => 16,
            I64 | U64 | F64 => 64,
            _ => 32,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self.stored(), F16 | F32 | F64)
    }

    pub const fn is_signed_integer(self) -> bool {
        matches!(self.stored(), I8 | I16 | I32 | I64)
    }

    pub const fn is_unsigned_integer(self) -> bool {
        matches!(self.stored(), U8 | U16 | U32 | U64)
    }

    pub const fn is_integer(self) -> bool {
        self.is_signed_integer() || self.is_unsigned_integer()
    }

    pub const fn is_literal(self) -> bool {
        matches!(self, LiteralInt | LiteralFloat)
    }

    /// Whether a device may compute it with less precision, which SPIR-V calls `RelaxedPrecision`.
    pub const fn is_relaxed(self) -> bool {
        matches!(self, Min10Float | Min16Float | Min12Int | Min16Int | Min16Uint)
    }

    /// Whether it is an integer type or `bool`, and has `value`.
    pub fn holds(self, value: i128) -> bool {
        Number::from_integer(self, value).as_integer() == Some(value)
    }

    /// The integer type of `bits` bits.
    pub const fn integer(bits: u32, signed: bool) -> Scalar {
        match (bits, signed) {
            (8, true) => I8,
            (8, false) => U8,
            (16, true) => I16,
            (16, false) => U16,
            (64, true) => I64,
            (64, false) => U64,
            (_, true) => I32,
            (_, false) => U32,
        }
    }

    /// The spelling in HLSL.
    pub const fn name(self) -> &'static str {
        match self {
            Bool => "bool",
            I8 => "int8_t",
            U8 => "uint8_t",
            I16 => "int16_t",
            U16 => "uint16_t",
            I32 => "int",
            U32 => "uint",
            I64 => "int64_t",
            U64 => "uint64_t",
            F16 | WideHalf => "half",
            F32 => "float",
            F64 => "double",
            Min10Float | NarrowMin10Float => "min10float",
            Min16Float | NarrowMin16Float => "min16float",
            Min12Int | NarrowMin12Int => "min12int",
            Min16Int | NarrowMin16Int => "min16int",
            Min16Uint | NarrowMin16Uint => "min16uint",
            PackedI8 => "int8_t4_packed",
            PackedU8 => "uint8_t4_packed",
            LiteralInt => "literal int",
            LiteralFloat => "literal float",
        }
    }
}
