//! Function templates.

use hlslc_ast::{self as ast, FunctionKind, TypeOrExpr};
use hlslc_hir::{FunctionId, Scalar, TypeId};
use hlslc_source::Span;

use super::deduce::Deduction;
use super::{Specificity, TemplateArg, TemplateId};
use crate::checker::Checker;
use crate::codes;
use crate::decl::Instance;
use crate::overloads::{Callable, Operand};
use crate::report::{Checked, Refusal, Reported};
use crate::scope::{Entity, ScopeKind};
use crate::ty::Qualified;

/// An instance that a call could use.
#[derive(Clone, Copy)]
pub struct Deduced {
    pub function: FunctionId,
    /// How far an intrinsic's scalar is from its arguments'.
    pub distance: u32,
}

impl<'a> Checker<'a, '_> {
    pub(super) fn declare_function_template(
        &mut self,
        template: &'a ast::Template<'a>,
        function: &'a ast::Function<'a>,
    ) -> Checked<()> {
        let scope = self.declaring_scope(&function.name)?;
        let name = function.name.name;
        let set = self.overload_set(scope, name)?;
        if function.body.is_some()
            && !self.in_library()
            && let Some(id) = self.prototype_in(set, template.params, function)
        {
            self.index_redeclaration(name, self.templates.function_of(id).name.name.span);
            self.templates.add_out_of_line(id, self.out_of_line(template));
            self.templates.add_defaults(id, template.params);
            return Ok(());
        }
        if function.name.is_qualified() {
            if self.scopes.is_instance(scope)
                && self.overloads.templates(set).any(|id| self.templates.is_defined(id))
            {
                let message =
                    "replacing the body of a member template in one instance is not supported";
                return self.error(&codes::NOT_SUPPORTED, name.span, message);
            }
            let message =
                format!("this definition of `{}` matches no declaration", self.name(name.symbol));
            return self.error(&codes::INVALID_FUNCTION, name.span, message);
        }
        let generics =
            if self.in_library() { self.generics(template.params, function) } else { Vec::new() };
        let id = self.templates.add(template, name.symbol, scope, generics, &mut self.scopes);
        self.overloads.add(set, Callable::Template(id));
        if let (FunctionKind::Conversion, ScopeKind::Class(class)) =
            (function.kind, self.scopes.kind(scope))
        {
            self.classes[class].conversions.push(Callable::Template(id));
        }
        Ok(())
    }

    /// The instance for a call, or why there is none.
    pub fn deduce_call(
        &mut self,
        template: TemplateId,
        written: &'a [TypeOrExpr<'a>],
        operands: &[Operand],
        span: Span,
    ) -> Result<Deduced, Refusal> {
        self.attempt(|checker| {
            let explicit = checker.written_arguments(template, written, span)?;
            let super::Template { params, scope, .. } = checker.templates[template];
            let mut deduction = Deduction::new(params, &explicit, scope);
            let function = checker.templates.function_of(template);
            let mut distance = 0;
            if checker.scopes.is_library(scope) {
                distance = checker
                    .deduce_intrinsic(template, &mut deduction, function.params, operands)
                    .ok_or(Reported)?;
            } else {
                checker.deduce_from_operands(&mut deduction, function.params, operands)?;
            }
            checker.refuse_conflict(&deduction, span)?;
            let function = checker.function_instance(template, deduction.finish(), span)?;
            Ok(Deduced { function, distance })
        })
    }

    /// The instance of a conversion function whose result is `target`.
    pub fn deduce_conversion(
        &mut self,
        template: TemplateId,
        target: TypeId,
    ) -> Option<FunctionId> {
        let attempt = self.attempt(|checker| {
            let super::Template { params, scope, .. } = checker.templates[template];
            let mut deduction = Deduction::new(params, &[], scope);
            let function = checker.templates.function_of(template);
            let target = Qualified::plain(checker.types.without_layout(target));
            checker.deduce_type(&mut deduction, function.result, &[], target);
            checker.refuse_conflict(&deduction, function.name.span())?;
            checker.function_instance(template, deduction.finish(), function.name.span())
        });
        attempt.ok()
    }

    /// The instance of the same intrinsic as `function`, with `scalar` in place of its literal
    /// type.
    pub fn instance_with_scalar(
        &mut self,
        function: FunctionId,
        scalar: Scalar,
        span: Span,
    ) -> Checked<FunctionId> {
        let Instance { template, arguments } =
            self.functions[function].instance.clone().ok_or(Reported)?;
        let retyped = arguments.into_iter().map(|argument| match argument {
            TemplateArg::Type(it) if it.ty.component().is_some_and(Scalar::is_literal) => {
                Some(TemplateArg::Type(Qualified::plain(it.ty.with_component(scalar))))
            }
            other => Some(other),
        });
        self.function_instance(template, &retyped.collect::<Vec<_>>(), span)
    }

    /// Whether the intrinsic of which `function` is an instance is declared for `scalar`.
    pub fn is_generic_over(&self, function: FunctionId, scalar: Scalar) -> bool {
        self.functions[function].instance.as_ref().is_some_and(|instance| {
            self.templates.generics(instance.template).iter().flatten().all(|it| it.allows(scalar))
        })
    }

    fn refuse_conflict(&mut self, deduction: &Deduction, span: Span) -> Checked<()> {
        let Some((index, second)) = deduction.conflict else { return Ok(()) };
        let name = deduction.params[index].name.map_or("", |name| self.name(name.symbol));
        let first = deduction.found[index].map_or(String::new(), |first| self.argument_name(first));
        let message =
            format!("`{name}` would be both `{first}` and `{}`", self.argument_name(second));
        self.error(&codes::TEMPLATE_ARGUMENTS, span, message)
    }

    fn function_instance(
        &mut self,
        template: TemplateId,
        found: &[Option<TemplateArg>],
        span: Span,
    ) -> Checked<FunctionId> {
        let (arguments, bindings) =
            self.complete_arguments(template, found.iter().copied(), span)?;
        let key = (template, arguments);
        if let Some(function) = self.templates.function_instance(&key) {
            return Ok(function);
        }
        self.templates.count_instance();
        let function = self.nested(span, |checker| {
            checker.new_function(checker.templates.function_of(template), bindings)
        })?;
        self.functions[function].instance = Some(Instance { template, arguments: key.1.clone() });
        self.templates.add_function_instance(key, function);
        Ok(function)
    }

    /// `template <> R f<A>(...)`, which also specializes a method of one instance of a class
    /// template.
    pub(super) fn specialize_function(&mut self, decl: &'a ast::Function<'a>) -> Checked<()> {
        let span = decl.name.span();
        if let Entity::Functions(set) = self.resolve_name(&decl.name)? {
            let scope = self.declaring_scope(&decl.name)?;
            let special = self.new_function(decl, scope)?;
            if self.has_failed_signature(special) {
                return Err(Reported);
            }
            let operands: Vec<Operand> = self
                .written_parameters(special)
                .iter()
                .map(|parameter| Operand::of(self.program[parameter.local].ty))
                .collect();
            let mut fitting = Vec::new();
            for callable in self.overloads.callables(set).to_vec() {
                let candidate = match callable {
                    Callable::Function(function) => Some((Specificity::PLAIN, function))
                        .filter(|_| self.waits_for_call(function)),
                    Callable::Template(template) => self
                        .deduce_specialization(template, decl, special, &operands)
                        .map(|function| {
                            (self.templates.specificity(template, operands.len()), function)
                        }),
                };
                let candidate = candidate.filter(|it| self.same_parameters(it.1, special));
                fitting.extend(candidate.map(|(specificity, it)| (specificity, it, callable)));
            }
            let fitting = self.keep_most_specialized_functions(fitting, operands.len(), |it| it.2);
            if let Some((_, function, _)) = fitting.into_iter().max_by_key(|it| it.0) {
                return if decl.body.is_some() {
                    self.define_specialization(function, special)
                } else {
                    Ok(())
                };
            }
        }
        self.error(
            &codes::TEMPLATE_ARGUMENTS,
            span,
            format!("no template called `{}` has this signature", self.name(decl.name.name.symbol)),
        )
    }

    fn define_specialization(&mut self, function: FunctionId, special: FunctionId) -> Checked<()> {
        if self.functions[function].is_checked {
            let name = self.functions[special].declaration.0.name.name;
            return self.redefinition(name, self.program[function].span);
        }
        self.adopt_definition(function, special);
        match self.scopes.kind(self.frame.scope) {
            ScopeKind::Class(_) => self.templates.request_body(function),
            _ => self.check_body(function),
        }
        Ok(())
    }

    /// Unlike a call, a specialization also deduces from its result.
    fn deduce_specialization(
        &mut self,
        template: TemplateId,
        decl: &'a ast::Function<'a>,
        special: FunctionId,
        operands: &[Operand],
    ) -> Option<FunctionId> {
        let attempt = self.attempt(|checker| {
            let span = decl.name.span();
            let explicit =
                checker.written_arguments(template, decl.name.args().unwrap_or_default(), span)?;
            let super::Template { params, scope, .. } = checker.templates[template];
            let mut deduction = Deduction::new(params, &explicit, scope);
            let function = checker.templates.function_of(template);
            checker.deduce_from_operands(&mut deduction, function.params, operands)?;
            let mut result = Qualified::plain(checker.program[special].result);
            if let Some(pointer) = checker.types.as_pointer(result.ty)
                && checker.program[special].returns_reference
            {
                result.ty = pointer.pointee;
            }
            checker.deduce_type(&mut deduction, function.result, &[], result);
            checker.function_instance(template, deduction.finish(), span)
        });
        attempt.ok().filter(|&function| {
            self.types.same(self.program[function].result, self.program[special].result)
                && self.program[function].returns_reference
                    == self.program[special].returns_reference
        })
    }
}
