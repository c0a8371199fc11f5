//! Results that follow `->`, and those that are deduced from a function's body.

use hlslc_ast::{self as ast, FunctionKind, Ident};
use hlslc_hir::{ExprId, FunctionId, Parameter, TypeId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, ScopeKind};
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    /// The result as it is declared. One that is still to be deduced is `void` so far.
    pub(super) fn declared_result(&mut self, decl: &ast::Function<'a>) -> Checked<Qualified> {
        if decl.result.modifiers.contains(ast::Modifiers::REFERENCE) {
            return self.reference_result(decl);
        }
        if !decl.deduces_result() {
            return self.resolve_type(decl.result);
        }
        if !self.is_202x() {
            self.require_202x(decl.result.span, "`auto` as a result")?;
        }
        if decl.kind == FunctionKind::Conversion || !decl.result.dims.is_empty() {
            let message = "this result cannot be `auto`; write its type";
            return self.error(&codes::DEDUCED_RESULT, decl.result.span, message);
        }
        Ok(Qualified::plain(TypeId::VOID))
    }

    /// The same after `->`, where it sees the `parameters`.
    pub(super) fn trailing_result(
        &mut self,
        decl: &ast::Function<'a>,
        parameters: &[Parameter],
    ) -> Checked<Qualified> {
        let frame = self.frame_with(parameters, decl.result.span);
        self.declare_parameter_packs(decl, frame.scope);
        self.in_frame(frame, |checker| checker.declared_result(decl))
    }

    /// One in which the part of a signature at `span` sees `parameters`.
    pub(super) fn frame_with(&mut self, parameters: &[Parameter], span: Span) -> Frame {
        let scope = self.scopes.add(self.frame.scope, ScopeKind::Block);
        self.index_block(span, scope);
        let this = parameters.first().map(|it| it.local).filter(|&it| self.locals[it].is_this);
        for &Parameter { local, .. } in &parameters[usize::from(this.is_some())..] {
            let declared = &self.program[local];
            let entity =
                if declared.ty == TypeId::ERROR { Entity::Error } else { Entity::Local(local) };
            self.scopes.set(scope, Ident { symbol: declared.name, span: declared.span }, entity);
        }
        Frame { this, ..Frame::new(scope) }
    }

    /// The result of a function that is called at `span`, for which its body may have to be checked.
    #[inline]
    pub fn result_of(&mut self, function: FunctionId, span: Span) -> Checked<TypeId> {
        if self.functions[function].awaits_result {
            self.deduce_for_call(function, span)?;
        }
        match self.program[function].result {
            TypeId::ERROR => self.follow_on_error(),
            result => Ok(result),
        }
    }

    #[cold]
    fn deduce_for_call(&mut self, function: FunctionId, span: Span) -> Checked<()> {
        self.check_body_now(function, span)?;
        if !self.functions[function].awaits_result {
            return Ok(());
        }
        let name = self.describe_function(function);
        let message =
            format!("`{name}` is called before a `return` has given its `auto` result a type");
        let diagnostic = Diagnostic::new(&codes::DEDUCED_RESULT, span, message);
        self.report(diagnostic.label(self.program[function].span, "declared here"))
    }

    /// A `return` in `function`, whose result is `auto`. The first decides, and the others must agree.
    pub fn deduced_return(
        &mut self,
        function: FunctionId,
        written: Option<&ast::Expr<'a>>,
        span: Span,
    ) -> Checked<Option<ExprId>> {
        let check = |it| {
            self.full_expression(|checker| checker.expr(it)).and_then(|it| self.materialize(it))
        };
        let value = written.map(check).transpose();
        let ty = match value {
            Ok(value) => {
                value.map_or(TypeId::VOID, |it| self.types.without_layout(self.type_of(it)))
            }
            Err(Reported) => TypeId::ERROR,
        };
        if std::mem::take(&mut self.functions[function].awaits_result) {
            self.program.functions[function].result = ty;
        }
        let (value, result) = (value?, self.program[function].result);
        if ty == TypeId::STRING {
            return self.error(&codes::DEDUCED_RESULT, span, "a function cannot return a string");
        }
        if ty != result && result != TypeId::ERROR {
            let [ty, result] = [ty, result].map(|it| self.types.name(it));
            let message = format!(
                "this returns `{ty}`, but an earlier `return` has made the result `{result}`"
            );
            return self.error(&codes::DEDUCED_RESULT, span, message);
        }
        Ok(value)
    }
}
