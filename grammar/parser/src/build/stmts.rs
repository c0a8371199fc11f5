//! Statements.

use hlslc_ast::{Block, Condition, Decl, Declarator, For, Ident, Stmt, StmtKind};
use hlslc_source::Span;

use super::{Builder, Operand, Specifiers, Typed};
use crate::scopes::ScopeKind;

/// A statement, and how deep it is.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub stmt: Stmt<'a>,
    height: u32,
}

/// Statements, and how deep the deepest is.
#[derive(Default)]
pub struct Statements<'a> {
    list: Vec<Stmt<'a>>,
    height: u32,
}

impl<'a> Statements<'a> {
    #[inline]
    pub fn with(mut self, next: Statement<'a>) -> Statements<'a> {
        self.list.push(next.stmt);
        self.height = self.height.max(next.height);
        self
    }
}

impl<'a> Builder<'_, 'a> {
    #[inline]
    fn compound(&self, kind: StmtKind<'a>, span: Span, child_height: u32) -> Statement<'a> {
        self.embedded_height.set(0);
        Statement { stmt: Stmt { kind, attrs: &[], span }, height: self.above(child_height, span) }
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
        statement.stmt.attrs = self.slice(&specifiers.attrs);
        statement
    }

    pub fn block(&self, body: Statements<'a>, span: Span) -> Statement<'a> {
        self.compound(StmtKind::Block(self.slice(&body.list)), span, body.height)
    }

    pub fn function_body(&self, body: Statements<'a>, span: Span, end: Span) -> &'a Block<'a> {
        let is_local = self.input().is_in_function();
        self.local_method_height
            .update(|height| if is_local { height.max(body.height) } else { 0 });
        self.alloc(Block { stmts: self.slice(&body.list), span, end })
    }

    pub fn if_else(
        &self,
        condition: Condition<'a>,
        then: Statement<'a>,
        otherwise: Option<Statement<'a>>,
        span: Span,
    ) -> Statement<'a> {
        let height = then.height.max(otherwise.map_or(0, |it| it.height));
        let otherwise = otherwise.map(|it| self.alloc(it.stmt));
        self.compound(
            StmtKind::If { condition, then: self.alloc(then.stmt), otherwise },
            span,
            height,
        )
    }

    pub fn switch(
        &self,
        selector: Condition<'a>,
        labels: Statements<'a>,
        body: Statement<'a>,
        span: Span,
    ) -> Statement<'a> {
        let stmts = match body.stmt.kind {
            StmtKind::Block(stmts) if labels.list.is_empty() => stmts,
            _ => self.slice(&labels.with(body).list),
        };
        self.compound(StmtKind::Switch { selector, body: stmts }, span, body.height)
    }

    pub fn while_loop(
        &self,
        condition: Condition<'a>,
        body: Statement<'a>,
        span: Span,
    ) -> Statement<'a> {
        self.compound(StmtKind::While { condition, body: self.alloc(body.stmt) }, span, body.height)
    }

    pub fn do_loop(
        &self,
        body: Statement<'a>,
        condition: Operand<'a>,
        span: Span,
    ) -> Statement<'a> {
        self.compound(
            StmtKind::DoWhile { body: self.alloc(body.stmt), condition: condition.expr },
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
        self.compound(StmtKind::For(self.alloc(parts)), span, body.height.max(init.height))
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
        let declarator =
            Declarator { init: Some(init.expr), ..*self.declarator(name.into(), Vec::new()) };
        Condition::Variable(self.variables_node(typed, &[declarator]))
    }
}
