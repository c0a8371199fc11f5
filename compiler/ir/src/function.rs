//! Functions, and the tree of blocks and nodes in each.

use std::ops::{Index, IndexMut};

use bitflags::bitflags;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, entity_impl};
use hlslc_hir::{BinaryOp, BranchHint, LoopHint, Number, ObjectKind, TypeId, Types};
use hlslc_source::{Span, Symbol};
use smallvec::SmallVec;

use crate::{Decoration, Op, Site, SiteId, Terminator, Traits};

/// An instruction, and its result or the place that it names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "%");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "block");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);
entity_impl!(NodeId, "node");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(u32);
entity_impl!(LocalId, "local");

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub span: Span,
    pub result: TypeId,
    /// Its parameters are the function's.
    pub body: BlockId,
    /// Whether calls to it stay calls.
    pub is_noinline: bool,
    /// Whether it takes nothing, and only makes a large value that may well be constant.
    pub is_table: bool,
    pub decorations: Vec<Decoration>,
    pub locals: PrimaryMap<LocalId, Local>,
    pub values: PrimaryMap<Value, Inst>,
    pub blocks: PrimaryMap<BlockId, Block>,
    pub nodes: PrimaryMap<NodeId, Node>,
    /// If it has a scope of its own, that comes first.
    pub sites: PrimaryMap<SiteId, Site>,
}

/// Memory of one call. It holds nothing defined before its first store.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Option<Symbol>,
    /// The declared type.
    pub ty: TypeId,
    pub span: Span,
    /// A constant that it holds from the start. Only the mid-end sets it, for tables that are never
    /// written.
    pub initializer: Option<Value>,
    /// A local with any, such as `RestrictPointer`, stays in memory so that the driver sees them.
    pub decorations: Vec<Decoration>,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: TypeId,
    pub operands: Values,
    pub flags: Flags,
    pub origin: Origin,
}

impl Inst {
    /// Whether it is an access that is never merged, narrowed or dropped.
    pub fn is_volatile_access(&self) -> bool {
        self.flags.contains(Flags::VOLATILE)
            && matches!(self.op, Op::Load | Op::Store | Op::Atomic(_))
    }

    /// Whether it only computes, and is harmless on any operands.
    pub fn is_total_arithmetic(&self) -> bool {
        use Op::*;
        match self.op {
            Binary(BinaryOp::Divide | BinaryOp::Remainder) => {
                self.ty.component().is_some_and(|scalar| scalar.is_float())
            }
            Composite | Construct | Extract(_) | Insert(_) | Shuffle(_) => true,
            Unary(_) | Binary(_) | Convert | Bitcast | Select => true,
            Math(op) => op.properties().has(Traits::SPECULATABLE),
            _ => false,
        }
    }

    /// Whether it names a resource directly. Inline SPIR-V can make an acceleration structure from
    /// an address, since no use of one needs a descriptor.
    pub fn is_resolved_resource(&self, types: &Types) -> bool {
        match self.op {
            Op::Resource(_) | Op::FromHeap { .. } => true,
            Op::Instruction(_) => {
                types.object_kind(self.ty) == Some(ObjectKind::AccelerationStructure)
            }
            _ => false,
        }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        /// Its declared type has minimum precision.
        const RELAXED = 1;
        /// It feeds a `precise` value.
        const PRECISE = 1 << 1;
        /// It depends on a `NonUniformResourceIndex`.
        const NON_UNIFORM = 1 << 2;
        /// An access that must happen as written, or a place or resource all of whose accesses
        /// must.
        const VOLATILE = 1 << 3;
        /// A pointee that a reference result names. It may become the place that was returned.
        const REFERENCE = 1 << 4;
    }
}

/// Where code came from, for diagnostics and debug information.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    /// Library code has none until it is inlined, and then takes its call's.
    pub span: Span,
    /// Its scope, if debug information describes one.
    pub site: PackedOption<SiteId>,
}

impl Origin {
    pub fn at(span: Span) -> Origin {
        Origin { span, ..Origin::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub parameters: Values,
    pub items: Vec<Item>,
    pub exit: Exit,
    pub exit_origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Inst(Value),
    Node(NodeId),
}

impl From<Value> for Item {
    fn from(value: Value) -> Item {
        Item::Inst(value)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// They take the arguments of whichever exit leaves the node.
    pub results: Values,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum NodeKind {
    If {
        condition: Value,
        then: BlockId,
        otherwise: BlockId,
        hint: BranchHint,
    },
    /// Exactly one case is the default.
    Switch {
        selector: Value,
        cases: Vec<Case>,
        hint: BranchHint,
    },
    /// The parameters of `body` start as `initial`. `continuing` sees them and its own parameters,
    /// but nothing else of `body`; only its own last exit may leave it.
    Loop {
        initial: Values,
        body: BlockId,
        continuing: BlockId,
        hint: LoopHint,
    },
    /// A block that runs once and can be left early.
    Scope {
        body: BlockId,
    },
}

#[derive(Clone, Debug)]
pub struct Case {
    pub labels: SmallVec<[Number; 1]>,
    pub is_default: bool,
    /// The block's parameters when the selector picks it, and not the case before it.
    pub initial: Values,
    pub body: BlockId,
}

/// How a block ends.
#[derive(Clone, Debug, Default)]
pub enum Exit {
    /// Control never gets here.
    #[default]
    Unreachable,
    /// Goes on after an enclosing node, with its results.
    Leave(NodeId, Values),
    /// Goes to the continuing block of an enclosing loop, with its parameters.
    Continue(NodeId, Values),
    /// Ends a continuing block and runs the body again, with its parameters.
    Repeat(Values),
    /// Ends a continuing block: repeats if the condition holds, and otherwise leaves the loop.
    RepeatIf {
        condition: Value,
        repeat: Values,
        leave: Values,
    },
    /// Ends a case's own block and runs the next case, with its parameters.
    FallThrough(Values),
    Return(Option<Value>),
    /// Ends the invocation.
    Terminate(Terminator, Values),
}

impl Function {
    /// A function with an empty body.
    pub fn new(name: Symbol, span: Span, result: TypeId) -> Function {
        let mut blocks = PrimaryMap::new();
        Function {
            name,
            span,
            result,
            body: blocks.push(Block::default()),
            is_noinline: false,
            is_table: false,
            decorations: Vec::new(),
            locals: PrimaryMap::new(),
            values: PrimaryMap::new(),
            blocks,
            nodes: PrimaryMap::new(),
            sites: PrimaryMap::new(),
        }
    }

    pub fn parameters(&self) -> &[Value] {
        &self[self.body].parameters
    }

    /// The constant that `value` is, if it is a scalar one.
    pub fn number(&self, value: Value) -> Option<Number> {
        let Op::Number(number) = self[value].op else { return None };
        Some(number)
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for Function {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Function {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id]
            }
        }
    )*};
}

index_by!(
    Value => values: Inst,
    BlockId => blocks: Block,
    NodeId => nodes: Node,
    LocalId => locals: Local
);
