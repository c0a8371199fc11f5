//! Statements.

use std::ops::Range;

use hlslc_ast::{Block, Condition, Decl, For, Ident, Stmt, StmtKind};
use hlslc_source::Span;

use super::{ArenaList, Builder, Operand, Specifiers, Typed};
use crate::codes;
use crate::scopes::ScopeKind;

/// A statement, and how deep it is.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub stmt: Stmt<'a>,
    height: u32,
    /// The `else` of an `if` that it is, or with which it ends outside braces.
    last_else: Span,
}

/// Statements, and how deep the deepest is. They wait on the builder's stack, since the rooms that
/// an [`ArenaList`] outgrows would take twice their memory.
#[derive(Default)]
pub struct Statements {
    on_stack: Range<usize>,
    height: u32,
}

impl<'a> Builder<'_, 'a> {
    #[inline]
    pub fn followed_by(&self, earlier: Statements, next: Statement<'a>) -> Statements {
        let Statements { on_stack, height } = earlier;
        let mut stack = self.statements.borrow_mut();
        let start = if on_stack.is_empty() { stack.len() } else { on_stack.start };
        // A syntax error may have left an inner list behind.
        stack.truncate(start + on_stack.len());
        stack.push(next.stmt);
        Statements { on_stack: start..stack.len(), height: height.max(next.height) }
    }

    fn finish(&self, Statements { on_stack, .. }: &Statements) -> &'a [Stmt<'a>] {
        if on_stack.is_empty() {
            return &[];
        }
        let mut stack = self.statements.borrow_mut();
        let stmts = self.slice(&stack[on_stack.clone()]);
        stack.truncate(on_stack.start);
        stmts
    }

    #[inline]
    fn compound(&self, kind: StmtKind<'a>, span: Span, child_height: u32) -> Statement<'a> {
        self.embedded_height.set(0);
        let height = self.above(child_height, span);
        Statement { stmt: Stmt { kind, attrs: &[], span }, height, last_else: Span::NONE }
    }

    /// A loop or a `switch`, which ends in `body`.
    fn around(&self, kind: StmtKind<'a>, span: Span, body: Statement<'a>) -> Statement<'a> {
        let statement = self.compound(kind, span, body.height);
        self.check_for_empty_body(&statement.stmt, &body.stmt);
        Statement { last_else: body.last_else, ..statement }
    }

    fn check_for_empty_body(&self, statement: &Stmt, body: &Stmt) {
        if matches!(body.kind, StmtKind::Empty) {
            self.input().note_empty_body(statement, body.span);
        }
    }

    #[inline]
    pub fn simple(&self, kind: StmtKind<'a>, span: Span) -> Statement<'a> {
        self.compound(kind, span, 0)
    }

    pub fn declaration(&self, decl: Option<Decl<'a>>, span: Span) -> Statement<'a> {
        let kind = decl.map_or(StmtKind::Empty, |decl| StmtKind::Decl(self.alloc(decl)));
        self.compound(kind, span, self.local_method_height.get())
    }

    pub fn attributed(
        &self,
        specifiers: Specifiers<'a>,
        mut statement: Statement<'a>,
    ) -> Statement<'a> {
        self.refuse_modifiers(specifiers.modifiers, statement.stmt.span);
        statement.stmt.attrs = specifiers.attrs.finish();
        statement
    }

    pub fn block(&self, body: Statements, span: Span) -> Statement<'a> {
        self.compound(StmtKind::Block(self.finish(&body)), span, body.height)
    }

    pub fn function_body(&self, body: Statements, span: Span, end: Span) -> &'a Block<'a> {
        let is_local = self.input().is_in_function();
        self.local_method_height
            .update(|height| if is_local { height.max(body.height) } else { 0 });
        self.alloc(Block { stmts: self.finish(&body), span, end })
    }

    pub fn if_else(
        &self,
        condition: Condition<'a>,
        then: Statement<'a>,
        otherwise: Option<(Span, Statement<'a>)>,
        span: Span,
    ) -> Statement<'a> {
        let (keyword, otherwise) = otherwise.unzip();
        let height = then.height.max(otherwise.map_or(0, |it| it.height));
        let otherwise = otherwise.map(|it| self.alloc(it.stmt));
        let kind = StmtKind::If { condition, then: self.alloc(then.stmt), otherwise };
        let statement = self.compound(kind, span, height);
        if otherwise.is_none() {
            self.check_for_empty_body(&statement.stmt, &then.stmt);
            if !then.last_else.is_none() {
                let message = "this `else` belongs to the inner `if`; braces would show that";
                self.report(&codes::DANGLING_ELSE, then.last_else, message);
            }
        }
        Statement { last_else: keyword.unwrap_or_default(), ..statement }
    }

    pub fn switch(
        &self,
        selector: Condition<'a>,
        labels: Statements,
        body: Statement<'a>,
        span: Span,
    ) -> Statement<'a> {
        let stmts = match body.stmt.kind {
            StmtKind::Block(stmts) if labels.on_stack.is_empty() => stmts,
            _ => self.finish(&self.followed_by(labels, body)),
        };
        self.around(StmtKind::Switch { selector, body: stmts }, span, body)
    }

    pub fn while_loop(
        &self,
        condition: Condition<'a>,
        body: Statement<'a>,
        span: Span,
    ) -> Statement<'a> {
        self.around(StmtKind::While { condition, body: self.alloc(body.stmt) }, span, body)
    }

    pub fn do_loop(
        &self,
        body: Statement<'a>,
        condition: Operand<'a>,
        span: Span,
    ) -> Statement<'a> {
        self.compound(
            StmtKind::DoWhile { body: self.alloc(body.stmt), condition: condition.into() },
            span,
            body.height,
        )
    }

    pub fn for_loop(
        &self,
        init: Statement<'a>,
        condition: Option<Condition<'a>>,
        step: Option<Operand<'a>>,
        body: Statement<'a>,
        span: Span,
    ) -> Statement<'a> {
        self.pop_for_scope();
        let parts =
            For { init: init.stmt, condition, step: step.map(|it| it.expr), body: body.stmt };
        let body = Statement { height: body.height.max(init.height), ..body };
        self.around(StmtKind::For(self.alloc(parts)), span, body)
    }

    fn pop_for_scope(&self) {
        let mut input = self.input();
        // Recovery from an error in the body has left it already.
        if input.scopes.kind(input.scopes.current) == ScopeKind::For {
            input.scopes.pop();
        }
    }

    pub fn condition_variable(
        &self,
        typed: Typed<'a>,
        name: Ident,
        init: Operand<'a>,
    ) -> Condition<'a> {
        let declarator = self.declarator(name.into(), ArenaList::default());
        declarator.init = Some(init.expr);
        Condition::Variable(self.variables_node(typed, std::slice::from_mut(declarator)))
    }
}
