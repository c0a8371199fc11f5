//! Default arguments. Any declaration of a function may add some, and each is checked when it is
//! needed.

use std::collections::BTreeMap;

use hlslc_ast as ast;
use hlslc_hir::{ExprId, FunctionId, Parameter};

use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::scope::{DeclPoint, ScopeId, ScopeKind};

#[derive(Clone, Copy)]
pub struct DefaultArgument<'a> {
    written: &'a ast::Expr<'a>,
    scope: ScopeId,
    /// When it was read.
    written_at: DeclPoint,
    value: Option<ExprId>,
}

impl<'a> DefaultArgument<'a> {
    /// Those of `decl`, by the index of their parameter.
    pub fn all_of(
        decl: &ast::Function<'a>,
        scope: ScopeId,
        written_at: DeclPoint,
    ) -> BTreeMap<usize, Self> {
        let default = |(index, param): (usize, &ast::Param<'a>)| {
            Some((
                index,
                DefaultArgument { written: param.default?, scope, written_at, value: None },
            ))
        };
        decl.params.iter().enumerate().filter_map(default).collect()
    }
}

impl Checker<'_, '_> {
    pub(super) fn default_value(
        &mut self,
        function: FunctionId,
        index: usize,
        parameter: Parameter,
    ) -> Checked<ExprId> {
        let DefaultArgument { written, scope, written_at, value } =
            *self.functions[function].defaults.get(&index).ok_or(Reported)?;
        if let Some(value) = value {
            return Ok(value);
        }
        let (ty, calls) = (self.program[parameter.local].ty, self.deferred.initializer_calls.len());
        self.templates.count_default_use();
        let scope = self.scopes.add_at(scope, ScopeKind::Block, written_at);
        let value = self.nested(written.span, |checker| {
            checker.in_scope(scope, |checker| checker.initializer(written, ty))
        })?;
        // A default that calls something is checked for each use, so that each caller's calls are
        // known.
        match self.frame.function.filter(|_| self.deferred.initializer_calls.len() > calls) {
            Some(caller) => {
                self.functions[caller].calls.extend(self.deferred.initializer_calls.drain(calls..))
            }
            None if self.deferred.initializer_calls.len() == calls => {
                self.functions[function]
                    .defaults
                    .entry(index)
                    .and_modify(|it| it.value = Some(value));
            }
            None => {}
        }
        Ok(value)
    }
}
