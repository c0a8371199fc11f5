//! Statements.

use hlslc_source::Span;

use crate::{Attribute, Decl, Expr, Variables};

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    /// Its form.
    pub kind: StmtKind<'a>,
    /// `[unroll]` and the like. Those of a declaration are in the declaration.
    pub attrs: &'a [Attribute<'a>],
    /// All of it but the attributes.
    pub span: Span,
}

/// The forms of a [`Stmt`].
#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    /// `;`.
    Empty,
    Expr(&'a Expr<'a>),
    /// A declaration. A statement that a syntax error has cost is one too, since it may have been.
    Decl(&'a Decl<'a>),
    Block(&'a [Stmt<'a>]),
    If {
        condition: Condition<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    },
    /// The labels are among the statements of `body`, which need not have had braces.
    Switch {
        selector: Condition<'a>,
        body: &'a [Stmt<'a>],
    },
    /// `case value:`, a statement of its own in a block. It may have no `switch` around it.
    Case(&'a Expr<'a>),
    /// `default:`, like [`StmtKind::Case`].
    Default,
    While {
        condition: Condition<'a>,
        body: &'a Stmt<'a>,
    },
    DoWhile {
        body: &'a Stmt<'a>,
        condition: Condition<'a>,
    },
    For(&'a For<'a>),
    Break,
    Continue,
    Discard,
    Return(Option<&'a Expr<'a>>),
}

/// A function's body.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    /// The statements.
    pub stmts: &'a [Stmt<'a>],
    /// From brace to brace.
    pub span: Span,
    /// The closing brace. It is empty if the brace is missing.
    pub end: Span,
}

/// `for (init; condition; step) body`.
#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    /// A declaration, an expression or an empty statement.
    pub init: Stmt<'a>,
    pub condition: Option<Condition<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: Stmt<'a>,
}

/// What `if`, `while`, `for` and `switch` test.
#[derive(Clone, Copy, Debug)]
pub enum Condition<'a> {
    Expr {
        expr: &'a Expr<'a>,
        /// Whether it has a pair besides those of the statement.
        has_parentheses: bool,
    },
    /// `int x = f()`: exactly one variable, with an initializer.
    Variable(&'a Variables<'a>),
}
