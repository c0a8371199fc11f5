//! Expressions.

use hlslc_source::Span;

use crate::{BinaryOp, Path, Type, TypeOrExpr, UnaryOp};

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    /// Its form.
    pub kind: ExprKind<'a>,
    /// All of it, without the parentheses around it.
    pub span: Span,
}

/// The forms of an [`Expr`].
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Literal(Literal),
    /// Adjacent string literals, joined and with their escapes resolved.
    String(&'a str),
    /// A variable, function or enumerator. A name that depends on a template parameter may turn out
    /// to be a type.
    Name(Path<'a>),
    This,
    Unary {
        op: UnaryOp,
        operand: &'a Expr<'a>,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        /// For the left and the right operand.
        has_parentheses: [bool; 2],
    },
    /// `target = value`, or with `op` a compound assignment.
    Assign {
        op: Option<BinaryOp>,
        op_span: Span,
        target: &'a Expr<'a>,
        value: &'a Expr<'a>,
    },
    /// `condition ? then : otherwise`.
    Conditional {
        condition: &'a Expr<'a>,
        then: &'a Expr<'a>,
        otherwise: &'a Expr<'a>,
        /// Whether the condition has any.
        has_parentheses: bool,
    },
    /// `left, right`.
    Comma {
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    },
    /// `callee(args)`. A method's callee is a [`ExprKind::Member`].
    Call {
        callee: &'a Expr<'a>,
        args: &'a [&'a Expr<'a>],
    },
    /// `float3(args)`.
    Construct {
        ty: &'a Type<'a>,
        args: &'a [&'a Expr<'a>],
    },
    /// `(ty)operand`.
    Cast {
        ty: &'a Type<'a>,
        operand: &'a Expr<'a>,
    },
    /// `base[index]`.
    Index {
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
    },
    /// `base.name`: a field, swizzle or method, as in `b.Load<T>` or `d.Base::f`. For `p->name`,
    /// see [`UnaryOp::Arrow`]. After a syntax error, as in `v.;`, the name is the empty string.
    Member {
        base: &'a Expr<'a>,
        name: Path<'a>,
    },
    SizeOf(TypeOrExpr<'a>),
    AlignOf(&'a Type<'a>),
    /// `offsetof(T, a.b[1])`. `member` is a name, or members and elements of one.
    OffsetOf {
        ty: &'a Type<'a>,
        member: &'a Expr<'a>,
    },
    /// `{ a, b }` as an initializer, an element of one, an assigned value, an argument or a result.
    List(&'a [&'a Expr<'a>]),
    /// `pattern...` among arguments, or in a brace list.
    Expansion(&'a Expr<'a>),
    /// `sizeof...(name)`.
    PackSize(&'a Expr<'a>),
    /// A malformed literal, or an operand that is missing.
    Error,
}

/// A number or truth value. It is never negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    /// `decimal` is false for hexadecimal, octal and binary, whose type C chooses differently.
    Int {
        value: u64,
        suffix: IntSuffix,
        decimal: bool,
    },
    /// With [`FloatSuffix::Float`], `value` has been rounded once, to 32 bits.
    Float {
        value: f64,
        suffix: FloatSuffix,
    },
    /// `'a'`.
    Char(u8),
}

/// The suffix of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntSuffix {
    None,
    /// `u`.
    Unsigned,
    /// `l`.
    Long,
    /// `ul`, in either order.
    UnsignedLong,
    /// `ll`.
    LongLong,
    /// `ull`, in either order.
    UnsignedLongLong,
}

/// The suffix of a floating-point number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    /// `h`.
    Half,
    /// `f`.
    Float,
    /// `l`.
    Double,
}
