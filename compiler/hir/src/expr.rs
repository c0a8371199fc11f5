//! Expressions.

use std::sync::Arc;

use cranelift_entity::entity_impl;
use hlslc_source::Span;

use crate::{BinaryOp, FunctionId, GlobalId, LocalId, LogicalOp, Number, TypeId, UnaryOp};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(u32);
entity_impl!(ExprId, "expr");

/// An expression that stands in several trees, as a default argument does, is evaluated in each.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// The declared type.
    pub ty: TypeId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A scalar or an enumerator. The checker folds constant scalars to this. An enumerator may
    /// have another integer type than its enum, to which it is then converted.
    Number(Number),
    String(Box<str>),
    /// All bits zero, in any type: pointers are null, and resources are left undefined.
    Zero,

    /// A place. `this` is a method's first parameter.
    Local(LocalId),
    /// A place if it is a variable that the shader owns, and otherwise a value.
    Global(GlobalId),
    /// The memory behind a buffer: a place of type [`Types::contents`](crate::Types::contents).
    Contents(ExprId),
    /// A place of the texture's element type. `level` is the mip level or the sample.
    Texel {
        texture: ExprId,
        coordinates: ExprId,
        level: Option<ExprId>,
    },
    /// The pointee, a place whose address is `offset` more than a multiple of `alignment`.
    Pointee {
        pointer: ExprId,
        alignment: u32,
        offset: u32,
    },
    /// A [member](crate::Types::member) by a constant index, which is in range. A place if its base
    /// is.
    Member(ExprId, u32),
    /// A member by an integer that is no constant expression. A place if its base is.
    Element(ExprId, ExprId),
    /// Components of a scalar, vector or matrix. A place if its base is.
    Swizzle(ExprId, Swizzle),
    /// Bits of the integer `storage`, extended as the expression's type says. A place if that is.
    BitField {
        storage: ExprId,
        offset: u8,
        width: u8,
    },

    Unary(UnaryOp, ExprId),
    /// Both sides have one numeric type. Comparisons also take two pointers, as unsigned addresses.
    Binary(BinaryOp, ExprId, ExprId),
    /// On two scalar `bool`s.
    Logical(LogicalOp, ExprId, ExprId),
    /// A value. Only the chosen side is evaluated.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// A numeric value. Both sides are evaluated, and `condition` has their shape.
    Select {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// Evaluates the first for its effects. The value is the second's.
    Sequence(ExprId, ExprId),

    /// Converts each scalar of a numeric or enum type and keeps the shape. Also converts a pointer
    /// to another pointer, to `bool`, and to or from `uint64_t` and `uint2`; anything to `void`;
    /// and between any two types that have one value type.
    Convert(ExprId),
    /// Gives every leaf of the type this one scalar, converted. Pointers and resources are as in
    /// `Zero`, and the integer that holds bit-fields is one leaf.
    Splat(ExprId),
    /// The upper left part of a matrix, with the same scalar.
    Truncate(ExprId),
    /// Fills the leaves of the type with the leaves of these parts, in order and each converted;
    /// leaves that are left over are dropped. A leaf is a scalar, enum, bit-field, pointer or
    /// object, and matrices are read by rows. Constructors, brace lists and flat casts all become
    /// this.
    Flatten(Arc<[ExprId]>),
    /// `Flatten` of one part, in which the integer that holds bit-fields is one leaf. As in DXC,
    /// where the type has no bit-fields, each of those in the part gives that whole integer.
    Repack(ExprId),

    /// Evaluates `value`, then `target`, and stores. Its own value is the one stored.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// Evaluates `operand` if there is one, then `target`, and stores `value`, in which
    /// [`Current`](Self::Current) is what the target held and [`Operand`](Self::Operand) the
    /// operand. Its own value is the one stored, or the old one.
    Update {
        target: ExprId,
        operand: Option<ExprId>,
        value: ExprId,
        yields_old: bool,
    },
    /// See [`Update`](Self::Update) and [`Argument::Converted`].
    Current,
    /// See [`Update`](Self::Update).
    Operand,
    /// An argument for each parameter, `this` first.
    Call(FunctionId, Arc<[Argument]>),

    /// The resource at a `uint` index of a descriptor heap.
    FromHeap {
        heap: Heap,
        index: ExprId,
        is_coherent: bool,
    },
    /// The address of a place that was reached by members, elements and single components from a
    /// `Pointee`, or from a `this` that is one in every call.
    AddressOf(ExprId),
    /// `pointer` moved by `count` times its pointee's array stride. `count` is any integer.
    Step {
        pointer: ExprId,
        count: ExprId,
        backwards: bool,
    },
    /// The first pointer less the second, in array strides, as an `int64_t`.
    Distance(ExprId, ExprId),

    /// A whole condition, initializer, result or statement that has an error. It has the error
    /// type.
    Error,
}

/// How a call passes one argument.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// A value. Where the parameter is not `in`, the callee works on a copy that is then dropped.
    Value(ExprId),
    /// A place of the parameter's type. The callee works on it directly, as in DXC. One that has no
    /// address of its own, such as a swizzle, is copied in and out.
    Place(ExprId),
    /// A place of another type. `copy_in` converts its value and `copy_out` the parameter's last
    /// one, which each calls [`ExprKind::Current`].
    Converted { place: ExprId, copy_in: Option<ExprId>, copy_out: ExprId },
}

/// One of the two descriptor heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heap {
    Resource,
    Sampler,
}

/// One to four components. Those of a matrix are numbered `row * columns + column`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swizzle {
    components: [u8; 4],
    count: u8,
}

impl Swizzle {
    pub fn components(&self) -> &[u8] {
        &self.components[..self.count.into()]
    }

    pub fn has_repeats(&self) -> bool {
        let components = self.components();
        (1..components.len()).any(|index| components[..index].contains(&components[index]))
    }
}

/// Takes the first four.
impl FromIterator<u8> for Swizzle {
    fn from_iter<I: IntoIterator<Item = u8>>(components: I) -> Swizzle {
        let mut swizzle = Swizzle::default();
        for (slot, component) in swizzle.components.iter_mut().zip(components) {
            *slot = component;
            swizzle.count += 1;
        }
        swizzle
    }
}
