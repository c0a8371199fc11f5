//! The syntax tree of HLSL, in all its versions.
//!
//! Nodes are immutable and `Copy`, and refer to each other inside an [`Arena`]. A translation unit
//! is a slice of [`Decl`]s. Any number of parses may share one arena while their trees are in use.
//! A node's address is its identity.
//!
//! - The tree holds no meaning. Built-in types are names like any other, `void` included, and a
//!   template is parsed once, for all its instances.
//! - Parentheses leave no node, and neither do effect annotations, techniques and state blocks.
//! - An `Error` node stands where the parser has already reported one.
//! - No expression is higher than [`MAX_HEIGHT`], and no statement is deeper than that, counting
//!   each link of an `a + b + ...` or `else if` chain. Brackets nest at most [`MAX_NESTING`] deep.
#![forbid(unsafe_code)]

mod attribute;
mod decl;
mod expr;
mod name;
mod operator;
mod rename;
mod stmt;
mod ty;

pub use attribute::{Annotation, AnnotationKind, Attribute, PayloadAccess, Register};
pub use decl::{
    Access, Alias, Buffer, Decl, DeclKind, Declarator, Enum, Enumerator, Function, FunctionKind,
    Namespace, Param, Struct, StructKeyword, Template, TemplateParam, TemplateParamKind, Variables,
};
pub use expr::{Expr, ExprKind, FloatSuffix, IntSuffix, Literal};
pub use name::{Ident, Path, PathParts, Segment, TypeOrExpr};
pub use operator::{BinaryOp, Operator, UnaryOp};
pub use rename::Renamer;
pub use stmt::{Block, Condition, For, Stmt, StmtKind};
pub use ty::{Dim, MatrixOrder, Modifiers, Type, TypeKind};

/// The memory of syntax trees. An empty one allocates nothing.
pub type Arena = bumpalo::Bump;

/// The greatest height of an expression, and the greatest depth of a statement.
pub const MAX_HEIGHT: u32 = 2048;

/// The deepest nesting of brackets of all kinds, as in DXC.
pub const MAX_NESTING: usize = 256;
