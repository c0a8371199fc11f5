//! Types as they are written.

use hlslc_source::Span;

use crate::{Enum, Expr, Path, Struct};

/// A type with all the modifier keywords around it, whether they concern the type or the
/// declaration.
#[derive(Clone, Copy, Debug)]
pub struct Type<'a> {
    /// What the modifiers apply to.
    pub kind: TypeKind<'a>,
    /// The keywords before and after it. Which are allowed where is for the checker to say.
    pub modifiers: Modifiers,
    /// The `#pragma pack_matrix` in force here, if any.
    pub pack_matrix: Option<MatrixOrder>,
    /// The `[4]` of `(float[4])x` or `S<float[4]>`, outermost first. In a declaration the brackets
    /// belong to the declarator, and this is empty.
    pub dims: &'a [Dim<'a>],
    /// Where the type's name stands, without the modifiers.
    pub span: Span,
}

/// The forms of a [`Type`].
#[derive(Clone, Copy, Debug)]
pub enum TypeKind<'a> {
    /// `void`, `float4`, `vector<T, 3>`, `ns::S` or `typename T::x`. The name may be undeclared.
    /// A bare `unsigned` is `int` with [`Modifiers::UNSIGNED`].
    Named(Path<'a>),
    /// `struct Node`, which declares `Node` in the nearest namespace or block if it is unknown.
    /// `enum E` arrives as [`TypeKind::Named`].
    Elaborated(Path<'a>),
    /// A struct defined in place: `struct S { ... } s;` or `typedef struct { ... } S;`.
    Struct(&'a Struct<'a>),
    /// An enum defined in place.
    Enum(&'a Enum<'a>),
    /// `auto` or `decltype(auto)`.
    Auto,
    /// `__decltype(x)`.
    Decltype(&'a Expr<'a>),
    /// `decltype(x)`.
    DeclaredType(&'a Expr<'a>),
    /// `pattern...` among a template's arguments or a struct's bases.
    Expansion(&'a Type<'a>),
}

/// One pair of array brackets.
#[derive(Clone, Copy, Debug)]
pub struct Dim<'a> {
    /// The length, unless the brackets are empty.
    pub len: Option<&'a Expr<'a>>,
    /// The brackets.
    pub span: Span,
}

/// How a matrix is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// `row_major`.
    RowMajor,
    /// `column_major`.
    ColumnMajor,
}

bitflags::bitflags! {
    /// Modifier keywords. Each flag is named after its keyword, and `inout` is `IN | OUT`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u64 {
        const CONST = 1 << 0;
        const VOLATILE = 1 << 1;
        const UNSIGNED = 1 << 2;
        const SIGNED = 1 << 3;
        const ROW_MAJOR = 1 << 4;
        const COLUMN_MAJOR = 1 << 5;
        const SNORM = 1 << 6;
        const UNORM = 1 << 7;
        const GLOBALLYCOHERENT = 1 << 8;
        const REORDERCOHERENT = 1 << 9;
        const PRECISE = 1 << 10;

        const STATIC = 1 << 11;
        const EXTERN = 1 << 12;
        const UNIFORM = 1 << 13;
        const SHARED = 1 << 14;
        const GROUPSHARED = 1 << 15;
        const INLINE = 1 << 16;
        const EXPORT = 1 << 17;

        const IN = 1 << 18;
        const OUT = 1 << 19;

        const LINEAR = 1 << 20;
        const CENTROID = 1 << 21;
        const NOINTERPOLATION = 1 << 22;
        const NOPERSPECTIVE = 1 << 23;
        const SAMPLE = 1 << 24;
        const CENTER = 1 << 25;

        const POINT = 1 << 26;
        const LINE = 1 << 27;
        const LINEADJ = 1 << 28;
        const TRIANGLE = 1 << 29;
        const TRIANGLEADJ = 1 << 30;

        const INDICES = 1 << 31;
        const VERTICES = 1 << 32;
        const PRIMITIVES = 1 << 33;
        const PAYLOAD = 1 << 34;

        /// The `&` of `T&`.
        const REFERENCE = 1 << 35;

        const CONSTEXPR = 1 << 36;
        const EXPLICIT = 1 << 37;
    }
}

impl Modifiers {
    /// The keywords of the flags that are set, for messages.
    pub fn keywords(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase())
    }
}
