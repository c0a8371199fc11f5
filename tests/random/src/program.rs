//! A program: one tree of typed nodes, for statements and expressions alike, so that one shrinker
//! serves both.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::buffers::{Buffer, Memory};
use crate::faults::{self, Fault};
use crate::types::{Scalar, Struct, Type, UINT};

#[derive(Clone, Debug)]
pub struct Program {
    /// Each after those that it contains.
    pub structs: Vec<Rc<Struct>>,
    /// The element of the structured and constant buffers.
    pub record: Type,
    pub globals: Vec<Global>,
    /// Each after those that it calls. The last is the entry point.
    pub functions: Vec<Function>,
    pub memory: Memory,
    /// The planted faults that run, once it has been evaluated.
    pub failing: BTreeSet<Fault>,
}

pub type VariableId = usize;

#[derive(Clone, Debug)]
pub struct Global {
    pub id: VariableId,
    pub ty: Type,
    pub storage: Storage,
    pub initializer: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Static,
    Constant,
    /// An array with an element for each lane.
    GroupShared,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub form: Form,
    pub is_noinline: bool,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub body: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// The first parameter is `this`.
    Method,
    /// The first parameter's type is the template's argument.
    Template,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub id: VariableId,
    pub ty: Type,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub op: Op,
    pub ty: Type,
    pub children: Vec<Node>,
}

/// Comments list the children.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// Statements. Any expression is one.
    Block,
    /// Perhaps an initializer.
    Declare(VariableId, Type),
    /// Condition, block, block. The text is an attribute.
    If(&'static str),
    /// Condition, block, block of expressions that end an iteration. Declares a `uint` that starts
    /// at 0.
    Loop(LoopForm, &'static str, VariableId),
    /// Selector, cases.
    Switch(&'static str),
    /// Block. `None` is `default`.
    Case(Vec<Option<u32>>),
    Break,
    Continue,
    /// Perhaps a value.
    Return,
    /// A scalar, which goes into the lane's trace.
    Observe,
    Fault(Fault),
    /// Destination, value, place for the original value.
    Atomic(Binary),

    /// A scalar's leaf. That of a float holds the bits of an `f64`.
    Constant(u64),
    Variable(VariableId),
    Member(usize),
    /// Array, matrix or vector; index.
    Index,
    /// Leaves of a vector or matrix.
    Swizzle(Vec<usize>),
    /// The lane's element of a read-only buffer.
    Contents(Buffer),
    /// Structured buffer, index in the lane's part.
    Record,
    /// Byte buffer, word in the lane's part.
    BytesAt,
    Dereference,

    /// An index, if it is an array.
    Resource(Buffer),
    /// Word in the lane's part.
    PointerAt,
    AddressOf,
    PointerCast,
    /// A pointer, which comes out unchanged.
    Detour(Detour),
    /// Pointer, number of elements.
    PointerStep,

    Unary(Unary),
    Binary(Binary),
    Intrinsic(Intrinsic),
    AndAlso,
    OrElse,
    /// `?:`
    Choose,
    Comma,
    /// Place, value.
    Assign(Option<Binary>),
    /// `++` or `--` of a place.
    Step {
        op: Binary,
        is_prefix: bool,
    },
    /// A cast, which need not be written where HLSL makes it by itself.
    Convert {
        may_be_implicit: bool,
    },
    /// Values that supply the leaves.
    Construct,
    /// Arguments. A converted place may stand for an `out` or `inout` parameter.
    Call(usize),
}

/// A way for a pointer to pass through other types and come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detour {
    /// A function's reference result.
    Reference,
    /// A handle's `operator*` or `operator->`.
    Handle,
    /// A handle's `operator[]`.
    Subscript,
    /// A method that takes the address of its object.
    This,
    /// A conversion to a base.
    Base,
    Void,
    /// Two atomic exchanges.
    Exchange,
    /// A read from the invocation's own lane.
    Wave,
    /// Steps back and forth by `offsetof`, `alignof` and `vk::stride_of`.
    Layout,
}

impl Detour {
    pub const ALL: [Detour; 9] = {
        use Detour::*;
        [Reference, Handle, Subscript, This, Base, Void, Exchange, Wave, Layout]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopForm {
    For,
    While,
    DoWhile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Complement,
    Not,
    Abs,
    Floor,
    CountBits,
    ReverseBits,
    FirstBitLow,
    FirstBitHigh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

/// Those that do not work on each component by itself, or take three operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Select,
    Any,
    All,
    Dot,
    Mul,
    Transpose,
}

impl Node {
    pub fn new(op: Op, ty: &Type, children: impl Into<Vec<Node>>) -> Self {
        Self { op, ty: ty.clone(), children: children.into() }
    }

    pub fn statement(op: Op, children: impl Into<Vec<Node>>) -> Self {
        Self::new(op, &Type::Void, children)
    }

    pub fn block(statements: impl Into<Vec<Node>>) -> Self {
        Self::statement(Op::Block, statements)
    }

    pub fn constant(scalar: Scalar, leaf: u64) -> Self {
        Self::new(Op::Constant(leaf), &Type::scalar(scalar), [])
    }

    pub fn uint(value: usize) -> Self {
        Self::new(Op::Constant(value as u64), &UINT, [])
    }

    pub fn binary(self, op: Binary, other: Node) -> Self {
        Self::new(Op::Binary(op), &self.ty.clone(), [self, other])
    }

    pub fn assign(self, value: Node) -> Self {
        Self::new(Op::Assign(None), &self.ty.clone(), [self, value])
    }

    pub fn convert(self, ty: &Type, may_be_implicit: bool) -> Self {
        if self.ty == *ty { self } else { Self::new(Op::Convert { may_be_implicit }, ty, [self]) }
    }

    /// This node and all below it, parents first.
    pub fn descendants(&self) -> Vec<&Node> {
        let mut nodes = Vec::new();
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            nodes.push(node);
            pending.extend(node.children.iter().rev());
        }
        nodes
    }
}

/// What the entry point can reach.
#[derive(Default)]
pub struct Usage {
    pub functions: BTreeSet<usize>,
    pub variables: BTreeSet<VariableId>,
    pub buffers: BTreeSet<Buffer>,
}

impl Program {
    pub fn entry(&self) -> usize {
        self.functions.len() - 1
    }

    pub fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        usage.functions.insert(self.entry());
        usage.buffers.insert(Buffer::Trace);
        for (index, function) in self.functions.iter().enumerate().rev() {
            if !usage.functions.contains(&index) {
                continue;
            }
            for node in function.body.descendants() {
                match node.op {
                    Op::Call(callee) => usage.functions.extend([callee]),
                    Op::Variable(id) => usage.variables.extend([id]),
                    Op::Contents(buffer) | Op::Resource(buffer) => usage.buffers.extend([buffer]),
                    Op::Fault(_) => usage.buffers.extend(faults::BUFFERS),
                    Op::PointerAt => usage.buffers.extend([Buffer::Address, Buffer::Bytes0]),
                    _ => {}
                }
            }
        }
        usage
    }
}
