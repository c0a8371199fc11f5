//! What an instruction does. The documentation of each names its operands, and
//! `operation/table.rs` gives their types.

use cranelift_entity::entity_impl;
use hlslc_hir::{BinaryOp, Heap, Number, Swizzle, TypeId, UnaryOp};
use hlslc_source::Symbol;
use smallvec::SmallVec;

use crate::{
    DerivativeOp, Effect, FoldOp, FunctionId, HitOp, ImageOp, InterpolateOp, LocalId, MathOp,
    MembersId, Properties, RayQueryOp, ResourceId, SourceVariableId, SpecializationId, StringId,
    SystemOp, VariableId, WaveOp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A scalar constant.
    Number(Number),
    /// The constant with all bits zero, of any type but a scalar.
    Zero,
    /// A constant aggregate, vector or matrix: a constant for each member.
    Composite,
    /// A constant array or struct whose members the module lists. Only in such a list may it also
    /// be a vector or a matrix.
    Table(MembersId),
    /// A constant that may be anything.
    Undefined,
    /// A constant that only the pipeline knows.
    Specialization(SpecializationId),
    /// A constant of type `string`.
    String(StringId),
    /// A parameter of a function or block, or a result of a node.
    Parameter,

    /// The place that a function's caller passed.
    PlaceParameter,
    Local(LocalId),
    Variable(VariableId),
    /// `(buffer)`: the place of type [`contents`](hlslc_hir::Types::contents).
    Contents,
    /// `(buffer)`: the place of its `int` counter.
    Counter,
    /// `(byte buffer, uint offset)`: a place of any type, at that byte.
    Bytes,
    /// `(texture, coordinates, level or sample?)`: a place of the element type. It has no members.
    Texel,
    /// `(pointer)`: the pointee, whose address is `offset` more than a multiple of `alignment`.
    Pointee {
        alignment: u32,
        offset: u32,
    },
    /// `(place)`: a [member](hlslc_hir::Types::member) of the declared type, by a constant as
    /// written.
    Member(u32),
    /// `(place, integer)`: a member by an index that counts as unknown for alignment, even if it
    /// folds.
    Element,

    /// `(place)`.
    Load,
    /// `(place, value)`.
    Store,
    /// `(place, value)`, or `(place, comparand, value)`. The result is the old value.
    Atomic(AtomicOp),
    /// `(place)`: the `uint` length of a buffer's `Contents`.
    Length,
    /// `(place)`: the pointer to a place that lies in a pointee.
    AddressOf,

    /// `(indices...)`: a bound resource or array of them, indexed in its leading dimensions.
    Resource(ResourceId),
    /// A struct or array whose resources are bound one by one, and which the module lists.
    Resources(MembersId),
    /// `(uint index)`: the resource of the instruction's type in a descriptor heap.
    FromHeap {
        heap: Heap,
        is_coherent: bool,
    },

    /// `(members...)`: a value for each. A vector may also be made of smaller vectors.
    Construct,
    /// `(composite)`.
    Extract(u32),
    /// `(composite, member)`.
    Insert(u32),
    /// `(vector, matrix or array, integer)`.
    ExtractAt,
    /// `(vector, integer, scalar)`.
    InsertAt,
    /// `(vector, vector)`: two or more of their components, numbered through both.
    Shuffle(Swizzle),

    /// `(scalar or vector)`.
    Unary(UnaryOp),
    /// `(a, b)`: two scalars or vectors of one type.
    Binary(BinaryOp),
    /// `(scalar or vector)`: to another scalar type, `bool` included.
    Convert,
    /// `(value)`: the same bits, between scalars, vectors and pointers of one size. Lowering
    /// also casts between [like resources](hlslc_hir::Types::are_like_resources), which folds away.
    Bitcast,
    /// `(condition, then, otherwise)`: of any type for a scalar condition, by component for a
    /// vector.
    Select,
    /// `(value)`: itself.
    Copy,
    /// `(value)`: itself, computed exactly as written, as is all that it depends on.
    Precise,
    /// `(value)`: itself. A resource that it helps to index may differ between invocations.
    NonUniform,

    Math(MathOp),
    Derivative(DerivativeOp),
    Interpolate(InterpolateOp),
    Image(ImageAccess),
    Wave(WaveOp),
    WaveFold(FoldOp, Scan),
    RayQuery(RayQueryOp),
    Hit(HitOp),
    /// The same with a value in the place of the variable. What [makes](HitOp::makes_object) a hit
    /// object lacks that operand, and what makes or changes one gives it as the result.
    HitValue(HitOp),
    /// `(hit object)`: its [handle](crate::HIT_HANDLE). `(handle)`: the hit object.
    HitHandle,
    System(SystemOp),
    /// How many components an invocation holds of a cooperative matrix of this type.
    MatrixLength(TypeId),
    /// `(operands...)`: the user's inline SPIR-V, with a value or place for each [`Slot`] that
    /// takes one.
    Instruction(InstructionId),

    /// Ends the pixel, or makes it a helper, as the target decides. Control may or may not go on.
    Discard,
    /// `(value, indices...)`: a debugger is to show this value in that part of a variable. Without
    /// operands, the variable comes to life. It keeps no load, call or branch from being removed.
    Describe(SourceVariableId),
    /// `(arguments...)`: a value or a place for each parameter.
    Call(FunctionId),
    /// Its meaning depends on the entry point. The mid-end keeps it, and the emitter never sees it.
    Stage(StageOp),
    /// It stands for code of `-fsanitize`. The mid-end keeps it, and the emitter never sees it.
    Check(CheckOp),
}

/// What the checks must know of the source, and could not tell from optimized code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CheckOp {
    /// `(condition, format?, values...)`.
    Assert,
    /// `(integer)`: the source accesses this member of a value or place of this type.
    Index(TypeId),
    /// `(place)`: the local or `out` parameter of this name holds nothing from here on.
    Unset(Symbol),
    /// `(bool is_unset)`: the source uses a value, which it may have read from this variable.
    Use(Option<Symbol>),
    /// `(pointer, pointer)`: the first, which lies some elements from the second.
    Step,
    /// `(uint64_t bytes)`: the address of a test's new allocation.
    Allocate,
    /// `(uint64_t address)`: ends a test's allocation.
    Free,
}

/// An operation that the interface replaces, once inlining has shown which stage variables it
/// means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StageOp {
    /// `(stream place, vertex)`.
    Append,
    /// `(x, y, z, payload place)`.
    DispatchMesh,
    /// `(pixel input, uint vertex)`: the input at one vertex of the triangle.
    AtVertex,
    /// `(pixel input, sample or offset?)`: the input, interpolated anew.
    Interpolate(InterpolateOp),
    /// `(mode, constants...)`: gives an execution mode to each entry point that reaches it.
    Mode { takes_ids: bool },
}

impl Op {
    /// Whether it stands in no block.
    pub fn is_constant(self) -> bool {
        use Op::*;
        matches!(self, Number(_) | Zero | Composite | Table(_) | Undefined)
            || matches!(self, Specialization(_) | String(_))
    }

    /// Whether it is a constant with all bits zero.
    pub fn is_zero(self) -> bool {
        self == Op::Zero || matches!(self, Op::Number(number) if number.bits() == 0)
    }

    pub fn is_place(self) -> bool {
        use Op::*;
        matches!(self, PlaceParameter | Local(_) | Variable(_) | Contents | Counter | Bytes | Texel)
            || matches!(self, Pointee { .. } | Member(_) | Element)
    }
}

hlslc_hir::named_enum! {
    pub enum AtomicOp {
        Add,
        Subtract,
        And,
        Or,
        Xor,
        /// Signed or not as the place's type is, like `Max`.
        Min,
        Max,
        Exchange,
        CompareExchange,
    }
}

/// Which active lanes of the wave a [`FoldOp`] combines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scan {
    All,
    /// Those before this one.
    Prefix,
    /// Those before this one that a last operand, a ballot, names.
    PartitionedPrefix,
}

/// One use of an [`ImageOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageAccess {
    pub op: ImageOp,
    /// The optional operands that end the list, in SPIR-V's order. The emitter turns a constant
    /// `Offset` into `ConstOffset`.
    pub operands: spirv::ImageOperands,
    /// That of `op`, or a stricter one for an access that must stay where it is.
    pub effect: Effect,
}

impl ImageAccess {
    /// The offset in a list that ends with the optional operands.
    pub fn offset<T: Copy>(self, operands: &[T]) -> Option<T> {
        let from_offset = self.operands.bits() / spirv::ImageOperands::OFFSET.bits();
        (from_offset & 1 == 1).then(|| operands[operands.len() - from_offset.count_ones() as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstructionId(u32);
entity_impl!(InstructionId, "instruction");

/// An instruction of the user's inline SPIR-V.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub opcode: u32,
    /// The name of the extended set, if it is not a core instruction.
    pub set: Option<StringId>,
    pub slots: SmallVec<[Slot; 4]>,
    pub properties: Properties,
    /// What it needs, beyond what SPIR-V's grammar says.
    pub requirements: crate::Requirements,
    /// Those of each result.
    pub decorations: Vec<crate::Decoration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The next operand.
    Id,
    /// The pointer to the descriptor of the next operand, a resource.
    Descriptor,
    Literal(u32),
}
