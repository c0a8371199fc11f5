//! What takes the place of code that has an error.
//!
//! | What fails | What stands for it | What is then silent |
//! |---|---|---|
//! | An expression | `ExprKind::Error`, for the whole of it | Its conversion |
//! | Any other statement | `StmtKind::Error` | The warning that a function may not return |
//! | A declared name | `Entity::Error` | Its later uses |
//! | A parameter or result | The error type, and the function's name fails | Its calls |
//! | A member of a struct | A field of the error type | Whatever counts the fields |
//! | A base, or `using namespace` | An import of `ScopeId::ERROR` | The unknown names there |
//!
//! Nothing else changes, so an error never silences one that comes before it.

use hlslc_ast::{self as ast, Ident};
use hlslc_hir::{ExprId, ExprKind, Field, FunctionId, StructId, TypeId};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::Entity;

impl<'a> Checker<'a, '_> {
    /// Goes on with `fallback` after a failure. In an attempt, the failure stands.
    #[inline]
    pub fn recover<T>(&self, checked: Checked<T>, fallback: impl FnOnce() -> T) -> Checked<T> {
        if self.attempt.is_some() { checked } else { Ok(checked.unwrap_or_else(|_| fallback())) }
    }

    #[inline]
    pub fn or_error_node(&mut self, checked: Checked<ExprId>, span: Span) -> ExprId {
        checked.unwrap_or_else(|_| self.add(ExprKind::Error, TypeId::ERROR, span))
    }

    /// Silences the uses of a name whose declaration failed, unless it already means something
    /// here.
    pub fn declare_failed(&mut self, name: Ident) {
        if self.scopes.get(self.frame.scope, name.symbol).is_none() {
            self.scopes.set(self.frame.scope, name, Entity::Error);
        }
    }

    /// Silences those `words` of a declaration with a syntax error that it may have declared: the
    /// unknown ones, a type after `struct`, and any other name after a type.
    #[cold]
    pub fn declare_skipped(&mut self, words: &[Ident]) {
        let (mut follows_struct, mut follows_type) = (false, false);
        for &word in words {
            let meaning = self.lookup(word.symbol);
            let (is_declared, may_be_type) = match meaning {
                None | Some(Entity::Error) => (true, true),
                Some(Entity::Type(_) | Entity::Template(_) | Entity::Builtin(_)) => {
                    (follows_struct, true)
                }
                Some(Entity::Namespace(_)) => (false, false),
                Some(_) => (follows_type, false),
            };
            if is_declared && !hlslc_parser::is_keyword(self.name(word.symbol)) {
                self.scopes.set(self.frame.scope, word, Entity::Error);
                // Pointers to a struct may have been declared before its definition.
                if let Some(id) = meaning.and_then(|entity| self.as_struct_id(entity))
                    && !self.types[id].is_complete
                {
                    self.add_error_field(id, word.span);
                }
            }
            follows_struct = matches!(self.name(word.symbol), "struct" | "class" | "interface");
            follows_type = may_be_type;
        }
    }

    /// Notes that the struct `id` lacks something that the user wrote.
    #[cold]
    pub fn add_error_field(&mut self, id: StructId, span: Span) {
        self.types[id].fields.push(Field::new(self.unnamed, TypeId::ERROR, span));
    }

    pub fn has_failed_signature(&self, function: FunctionId) -> bool {
        let function = &self.program[function];
        function.result == TypeId::ERROR
            || function.parameters.iter().any(|it| self.program[it.local].ty == TypeId::ERROR)
    }

    /// Reports the errors of expressions whose user has failed already.
    #[cold]
    pub fn check_for_errors(&mut self, exprs: &[&ast::Expr<'a>]) {
        if self.attempt.is_some() {
            return;
        }
        for expr in exprs {
            match expr.kind {
                ast::ExprKind::List(items) => self.check_for_errors(items),
                _ => drop(self.expr(expr)),
            }
        }
    }
}
