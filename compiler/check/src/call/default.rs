//! Default arguments. Any declaration of a function may add some, and each is checked when it is needed.

use std::collections::BTreeMap;

use hlslc_ast as ast;
use hlslc_hir::{ExprId, FunctionId, Parameter};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::scope::{Moment, ScopeId, ScopeKind};
use crate::{codes, limits};

#[derive(Clone, Copy)]
pub struct DefaultArgument<'a> {
    written: &'a ast::Expr<'a>,
    scope: ScopeId,
    /// When it was read.
    horizon: Moment,
    value: Option<ExprId>,
}

impl<'a> DefaultArgument<'a> {
    /// Those of `decl`, by the index of their parameter.
    pub fn all_of(
        decl: &ast::Function<'a>,
        scope: ScopeId,
        horizon: Moment,
    ) -> BTreeMap<usize, Self> {
        let default = |(index, param): (usize, &ast::Param<'a>)| {
            Some((index, DefaultArgument { written: param.default?, scope, horizon, value: None }))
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
        let DefaultArgument { written, scope, horizon, value } =
            *self.functions[function].defaults.get(&index).ok_or(Reported)?;
        if let Some(value) = value {
            return Ok(value);
        }
        let (ty, calls) = (self.program[parameter.local].ty, self.initializer_calls.len());
        self.count_default_use(written.span)?;
        let scope = self.scopes.add_at(scope, ScopeKind::Block, horizon);
        let value = self.nested(written.span, |checker| {
            checker.in_scope(scope, |checker| checker.initializer(written, ty))
        })?;
        // A default that calls something is checked for each use, so that each caller's calls are known.
        match self.frame.function.filter(|_| self.initializer_calls.len() > calls) {
            Some(caller) => {
                self.functions[caller].calls.extend(self.initializer_calls.drain(calls..))
            }
            None if self.initializer_calls.len() == calls => {
                self.functions[function]
                    .defaults
                    .entry(index)
                    .and_modify(|it| it.value = Some(value));
            }
            None => {}
        }
        Ok(value)
    }

    /// Defaults that call functions with such defaults multiply at each level.
    fn count_default_use(&mut self, span: Span) -> Checked<()> {
        self.default_uses = self.default_uses.saturating_add(1);
        match self.default_uses.checked_sub(limits::DEFAULT_USES + 1) {
            None => Ok(()),
            Some(0) => {
                let limit = limits::DEFAULT_USES;
                let message = format!("this passes the limit of {limit} uses of default arguments");
                self.error(&codes::TEMPLATE_LIMIT, span, message)
            }
            Some(_) => Err(Reported),
        }
    }
}
