//! The grammar's actions.

mod annotations;
mod decls;
mod exprs;
mod functions;
mod list;
mod records;
mod stmts;
mod types;

use std::cell::{Cell, RefCell, RefMut};

use hlslc_ast::{Arena, Decl, DeclKind, Ident, MAX_HEIGHT, Stmt};
use hlslc_preprocessor::Token;
use hlslc_source::{Code, Span};

pub use self::annotations::{Piece, Pieces, RegisterPart};
pub use self::decls::NamespaceHead;
pub use self::exprs::{Operand, Operands};
pub use self::functions::FunctionName;
pub use self::list::ArenaList;
pub use self::records::{EnumHead, StructHead};
pub use self::stmts::{Statement, Statements};
pub use self::types::{Core, Qualifiers, Specifiers, Typed};
use crate::classify::Classifier;
use crate::error::AutomatonError;
use crate::recovery::possibly_declared_names;
use crate::scopes::ScopeId;

/// The state that the actions share with each other and with the iterator of terminals.
pub struct Builder<'p, 'a> {
    arena: &'a Arena,
    input: RefCell<Classifier<'p, 'a>>,
    /// The left operands and operators of the binary expressions that are being read.
    pending: RefCell<Vec<exprs::Pending<'a>>>,
    /// The statements of the blocks that are being read.
    statements: RefCell<Vec<Stmt<'a>>>,
    /// The height of the highest expression inside a type or name of the current statement.
    embedded_height: Cell<u32>,
    /// The depth of the deepest method of a local struct in the current function.
    local_method_height: Cell<u32>,
    /// The members of the struct whose definition ended last.
    latest_struct: Cell<Option<ScopeId>>,
}

impl<'p, 'a> Builder<'p, 'a> {
    pub fn new(arena: &'a Arena, input: Classifier<'p, 'a>) -> Self {
        Builder {
            arena,
            input: RefCell::new(input),
            pending: RefCell::default(),
            statements: RefCell::default(),
            embedded_height: Cell::new(0),
            local_method_height: Cell::new(0),
            latest_struct: Cell::new(None),
        }
    }

    #[inline]
    pub fn input(&self) -> RefMut<'_, Classifier<'p, 'a>> {
        self.input.borrow_mut()
    }

    #[inline]
    pub fn alloc<T: Copy>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    #[inline]
    pub fn slice<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        if nodes.is_empty() { &[] } else { self.arena.alloc_slice_copy(nodes) }
    }

    pub fn into_input(self) -> Classifier<'p, 'a> {
        self.input.into_inner()
    }

    /// The node for a statement or declaration that starts at `position` and has a syntax error.
    pub fn recover(&self, error: AutomatonError, position: u32) -> Decl<'a> {
        let dropped = self.input().recover(error, position);
        self.error_node(dropped)
    }

    pub fn error_node(&self, dropped: &[Token]) -> Decl<'a> {
        let span = dropped.first().map_or(Span::NONE, |first| first.span);
        Decl { kind: DeclKind::Error(self.slice(&possibly_declared_names(dropped))), span }
    }

    fn report(&self, code: &'static Code, span: Span, message: impl Into<String>) {
        self.input().report(code, span, message);
    }

    fn text(&self, name: Ident) -> String {
        self.input().scopes.symbols.name(name.symbol).to_owned()
    }

    /// The height of a node whose highest child has `height`.
    #[inline]
    fn above(&self, height: u32, span: Span) -> u32 {
        if height >= MAX_HEIGHT {
            self.input().stop_at_limit(span, "expressions or statements", MAX_HEIGHT as usize);
        }
        height + 1
    }
}
