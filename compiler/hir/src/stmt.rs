//! Statements.

use hlslc_source::Span;

use crate::{ExprId, LocalId, Number};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Conditions are scalar `bool`s.
#[derive(Clone, Debug)]
pub enum StmtKind {
    Expr(ExprId),
    /// A local comes to life, with its first value if it has one.
    Declare(LocalId, Option<ExprId>),
    /// A pair of braces.
    Block(Block),
    If {
        condition: ExprId,
        then: Block,
        otherwise: Block,
        hint: BranchHint,
    },
    Loop(Box<Loop>),
    /// On a 32- or 64-bit integer. A case that does not end in a jump falls into the next.
    Switch {
        selector: ExprId,
        cases: Vec<Case>,
        hint: BranchHint,
    },
    Break,
    Continue,
    /// The expression may be `void`. A function may also end without a `Return`.
    Return(Option<ExprId>),
    Discard,
    /// A statement that has an error, and of which nothing is known: it may even have returned.
    Error,
}

/// `for`, `while` and `do`. What a `for` declares stands before it.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Runs before each test of the condition: the declaration in `while (bool b = f())`.
    pub before_test: Block,
    pub condition: Option<ExprId>,
    pub body: Block,
    /// Runs after the body, and after `continue`.
    pub step: Option<ExprId>,
    /// Whether the condition is tested after the body instead of before it.
    pub tests_last: bool,
    pub hint: LoopHint,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    /// In the selector's type.
    pub labels: Vec<Number>,
    pub is_default: bool,
    /// Its first label.
    pub span: Span,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BranchHint {
    #[default]
    None,
    Flatten,
    Branch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LoopHint {
    #[default]
    None,
    Unroll,
    DontUnroll,
}
