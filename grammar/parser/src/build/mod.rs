//! The grammar's actions.

mod annotations;
mod decls;
mod exprs;
mod functions;
mod records;
mod stmts;
mod types;

use std::cell::{Cell, RefCell, RefMut};

use hlslc_ast::{Arena, Ident, MAX_HEIGHT};
use hlslc_source::{Code, Span};

pub use self::annotations::{Piece, RegisterPart};
pub use self::decls::NamespaceHead;
pub use self::exprs::Operand;
pub use self::functions::FunctionName;
pub use self::records::{EnumHead, StructHead};
pub use self::stmts::{Statement, Statements};
pub use self::types::{Core, Qualifiers, Specifiers, Typed};
use crate::classify::Classifier;
use crate::codes;
use crate::error::SyntaxError;
use crate::scopes::ScopeId;

/// The state that the actions share with each other and with the iterator of terminals.
pub struct Builder<'p, 'a> {
    arena: &'a Arena,
    input: RefCell<Classifier<'p, 'a>>,
    /// The left operands and operators of the binary expressions that are being read.
    pending: RefCell<Vec<exprs::Pending<'a>>>,
    /// The height of the highest expression inside a type or name of the current statement.
    embedded_height: Cell<u32>,
    /// The depth of the deepest method of a local struct in the current function.
    local_method_height: Cell<u32>,
    /// The members of the struct whose definition ended last.
    latest_struct: Cell<Option<ScopeId>>,
}

impl<'p, 'a> Builder<'p, 'a> {
    pub fn new(arena: &'a Arena, input: Classifier<'p, 'a>) -> Self {
        let (pending, embedded_height, local_method_height, latest_struct) = Default::default();
        Builder {
            arena,
            input: RefCell::new(input),
            pending,
            embedded_height,
            local_method_height,
            latest_struct,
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

    pub fn recover(&self, error: SyntaxError) {
        let mut input = self.input();
        input.report_syntax_error(error);
        input.skip_after_error();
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
            self.too_high(span);
        }
        height + 1
    }

    #[cold]
    fn too_high(&self, span: Span) {
        let message =
            format!("expressions or statements nest deeper than the limit of {MAX_HEIGHT}");
        self.input().stop(&codes::LIMIT, span, message);
    }
}

/// `list` with one more item.
#[inline]
pub fn with<T>(mut list: Vec<T>, item: T) -> Vec<T> {
    list.push(item);
    list
}
