//! What can still be said after the errors of earlier stages, and around the checker's own.

use hlslc_ast::{self as ast, Decl, DeclKind};
use hlslc_hir::Block;
use hlslc_parser::codes::{BAD_LITERAL, RESERVED_WORD, SYNTAX};

use crate::checker::Checker;
use crate::scope::{Entity, ScopeId, ScopeKind};

impl<'a> Checker<'a, '_> {
    /// Notes whether earlier errors may have cost more than single statements.
    pub fn assess_earlier_errors(&mut self, decls: &[Decl]) {
        if self.context.diagnostics.has_errors() {
            let contained = [&SYNTAX, &BAD_LITERAL, &RESERVED_WORD];
            let mut errors = self.context.diagnostics.iter().filter(|earlier| earlier.is_error());
            self.follows_errors |=
                errors.any(|error| !contained.contains(&error.code)) || has_gap(decls);
        }
    }

    /// Says that an error has cost declarations, unless a deduction may yet take it back.
    pub fn expect_unknown_names(&mut self) {
        self.follows_errors |= self.attempts == 0;
    }

    /// Reports the errors of expressions whose user has failed already.
    #[cold]
    pub fn check_for_errors(&mut self, exprs: &[&ast::Expr<'a>]) {
        if self.attempts > 0 {
            return;
        }
        for expr in exprs {
            match expr.kind {
                ast::ExprKind::List(items) => self.check_for_errors(items),
                _ => drop(self.expr(expr)),
            }
        }
    }

    /// Reports the errors in the body of a free function whose signature has failed.
    #[cold]
    pub fn check_body_for_errors(&mut self, decl: &ast::Function<'a>, outer: ScopeId) {
        let Some(body) = decl.body.filter(|_| self.scopes.kind(outer) == ScopeKind::Namespace)
        else {
            return;
        };
        let scope = self.scopes.add(outer, ScopeKind::Block);
        self.in_scope(scope, |checker| {
            for param in decl.params {
                let parameter = checker.attempt(|checker| checker.parameter(param));
                let entity = parameter.map_or(Entity::Poisoned, |it| Entity::Local(it.local));
                if let Some(name) = param.name {
                    checker.scopes.set(scope, name, entity);
                }
            }
            checker.statements(body.stmts, &mut Block::new());
        });
    }
}

/// Whether the parser has dropped a declaration outside the bodies of functions.
fn has_gap(decls: &[Decl]) -> bool {
    let is_partial = |definition: &ast::Struct| definition.members.is_some_and(has_gap);
    decls.iter().any(|decl| match decl.kind {
        DeclKind::Error(_) => true,
        DeclKind::Namespace(namespace) => has_gap(namespace.decls),
        DeclKind::Buffer(buffer) => has_gap(buffer.members),
        DeclKind::Template(template) => has_gap(std::slice::from_ref(template.decl)),
        DeclKind::Struct(definition) => is_partial(definition),
        DeclKind::Variables(variables) | DeclKind::Typedef(variables) => {
            matches!(variables.ty.kind, ast::TypeKind::Struct(definition) if is_partial(definition))
        }
        _ => false,
    })
}
