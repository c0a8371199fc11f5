//! Types, and the typed tree that the checker makes of a translation unit.
//!
//! # Invariants
//!
//! - Every expression has a type, and every conversion, overload and template instance is explicit.
//!   No literal type is reachable in a program that passed the checker.
//! - A program with errors still has a tree. Error nodes and [`TypeId::ERROR`] stand for what
//!   failed, and no stage after the checker is given such a program.
//! - Matrix order is part of a declared type, but values have no layout: wherever two types must be
//!   equal, they may still differ in matrix order ([`Types::same`]).
//! - An expression is a *place* ([`Program::is_place`]) or a value. Using a place as a value reads
//!   it.
//! - Operands are evaluated from left to right, unless their kind says otherwise.
//! - A resource is a value. The memory behind a buffer is reached through [`ExprKind::Contents`].
#![forbid(unsafe_code)]

mod annotations;
mod attribute;
mod expr;
mod intrinsic;
mod number;
mod operator;
mod outline;
mod program;
mod stmt;
mod types;
mod walk;

pub use annotations::{Annotations, Modifiers, Register, Semantic};
pub use attribute::{Attribute, AttributeKind, AttributeValue, Subjects};
pub use expr::{Argument, Expr, ExprId, ExprKind, Heap, Swizzle};
pub use intrinsic::Intrinsic;
pub use number::Number;
pub use operator::{BinaryOp, LogicalOp, UnaryOp};
pub use outline::{Declaration, DeclarationPath, Declared, Memory, Outline, Placement};
pub use program::{
    Direction, Function, FunctionId, Global, GlobalId, GlobalKind, Local, LocalId, Parameter,
    Program,
};
pub use stmt::{Block, BranchHint, Case, Loop, LoopHint, Stmt, StmtKind};
pub use types::{
    Access, BitField, Dimension, Enum, EnumId, Field, Numeric, Object, ObjectKind, Order, Pointer,
    Scalar, Shape, SpirvOperand, SpirvType, SpirvTypeId, Struct, StructId, Texture, Topology, Type,
    TypeId, Types, checked_opcode,
};
