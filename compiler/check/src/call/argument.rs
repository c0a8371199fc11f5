//! Passing arguments to the function that was chosen.

use hlslc_hir::{
    Argument, AttributeKind, Direction, ExprId, ExprKind, FunctionId, Modifiers, ObjectKind,
    Parameter, Scalar, Type, TypeId,
};
use hlslc_source::{Diagnostic, Span};
use smallvec::SmallVec;

use super::{Call, Passed};
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

impl<'a> Checker<'a, '_> {
    pub fn bind_call(&mut self, function: FunctionId, call: &Call<'a>) -> Checked<ExprId> {
        self.index_call(call.name_span, function);
        self.check_long_vector_arguments(function, call)?;
        let function = self.with_argument_types(function, call)?;
        let count = self.written_parameters(function).len();
        let mut arguments = SmallVec::<[Argument; 6]>::new();
        // What must run first: the `++i` of `f(++i)` when `i` is passed as a place, or a static
        // method's object.
        let mut effects = Vec::new();
        match (self.functions[function].owner, call.object) {
            (Some(owner), object) => {
                arguments.push(self.this_argument(function, owner, object, call.name_span)?)
            }
            (None, Some(object)) if self.program.may_have_effects(object) => effects.push(object),
            (None, _) => {}
        }
        let mut outcome = Ok(());
        for index in 0..count.max(call.arguments.len()) {
            let argument = match (
                self.written_parameters(function).get(index).copied(),
                call.arguments.get(index),
            ) {
                (Some(parameter), Some(&passed)) => self.argument(parameter, passed, &mut effects),
                (Some(parameter), None) => {
                    self.default_value(function, index, parameter).map(Argument::Value)
                }
                (None, Some(&Passed::Expr(extra))) => self
                    .require_sized(self.type_of(extra), self.span_of(extra), "be copied")
                    .and_then(|()| self.materialize(extra))
                    .map(Argument::Value),
                (None, _) => {
                    self.error(&codes::TYPE_MISMATCH, call.span, "a brace list has no type here")
                }
            };
            outcome = argument.map(|argument| arguments.push(argument)).and(outcome);
        }
        outcome?;
        let result = self.result_of(function, call.name_span)?;
        self.require_complete(result, call.name_span)?;
        if self.program[function].is_library {
            self.require_sized(result, call.name_span, "be returned")?;
        }
        // A call on literals is bound again once they have a type.
        let is_constexpr = self.is_constexpr(function);
        if !is_constexpr && !result.component().is_some_and(Scalar::is_literal) {
            self.note_call(function, call.name_span)?;
        }
        self.warn_of_call(function, call, &arguments);
        let expr = self.add(ExprKind::Call(function, arguments[..].into()), result, call.span);
        let expr = match is_constexpr {
            true => self.constexpr_call(function, expr, call.name_span)?,
            false => self.fold_literal_call(expr),
        };
        if effects.is_empty() || !self.program[function].returns_reference {
            return self.call_value(function, expr).map(|it| self.after_effects(effects, it));
        }
        let pointer = self.after_effects(effects, expr);
        self.call_value(function, pointer)
    }

    fn this_argument(
        &mut self,
        function: FunctionId,
        owner: TypeId,
        object: Option<ExprId>,
        span: Span,
    ) -> Checked<Argument> {
        let object = object.map_or_else(|| self.this_expr(span), Ok)?;
        let object = self.upcast(object, owner, span)?;
        if !self.program[function].is_library && !self.frame.is_unevaluated {
            self.deferred.method_calls.push((function, object, span));
            self.warn_of_const_object(function, object, span);
        }
        // As in DXC, a method changes even a `const` local or parameter.
        let by_place = self.program[function].parameters[0].direction != Direction::In
            && self.program.is_place(object)
            && (self.is_part_of_local(object)
                || self.lies_in_pointee(object)
                || self.read_only_reason(object).is_none());
        if !by_place {
            self.note_call_on_copy(function, object, span);
            return Ok(Argument::Value(object));
        }
        self.note_method_call(function, object, span);
        Ok(Argument::Place(object))
    }

    fn argument(
        &mut self,
        parameter: Parameter,
        passed: Passed<'a>,
        effects: &mut Vec<ExprId>,
    ) -> Checked<Argument> {
        self.refuse_heap_parameter(parameter, passed)?;
        let ty = self.program[parameter.local].ty;
        let value = match (parameter.direction, passed) {
            (_, Passed::List(list)) => self.initializer(list, ty)?,
            (Direction::In, Passed::Expr(expr))
                if ty.component().is_some_and(Scalar::is_literal) =>
            {
                self.convert(expr, ty)?
            }
            (Direction::In, Passed::Expr(expr)) => {
                self.convert(expr, ty).and_then(|value| self.materialize(value))?
            }
            (_, Passed::Expr(expr)) => {
                let place = self.as_place(expr, effects);
                return self.place_argument(parameter, place);
            }
        };
        let annotations = &self.program[parameter.local].annotations;
        if annotations.has(AttributeKind::ExtLiteral) {
            let span = self.span_of(value);
            let Some(number) = self.evaluate_scalar(value) else {
                return self.error(
                    &codes::NOT_CONSTANT,
                    span,
                    "the argument of a `vk::ext_literal` parameter must be a constant scalar",
                );
            };
            let stored = self.arithmetic(ty).map_or(number, |it| number.convert(it.scalar));
            return Ok(Argument::Value(self.add(ExprKind::Number(stored), ty, span)));
        }
        if annotations.modifiers.contains(Modifiers::NOINTERPOLATION)
            && !self.is_uninterpolated(value)
        {
            let name = self.name(self.program[parameter.local].name);
            let message = format!(
                "the parameter `{name}` is `nointerpolation`, so its argument must be declared so too"
            );
            return self.error(&codes::TYPE_MISMATCH, self.span_of(value), message);
        }
        if annotations.modifiers.is_coherent() {
            self.make_coherent(value);
        }
        Ok(Argument::Value(value))
    }

    /// No source can spell the type of a heap or of its element, but a template may deduce it.
    fn refuse_heap_parameter(&mut self, parameter: Parameter, passed: Passed) -> Checked<()> {
        let local = &self.program[parameter.local];
        let kind = self.types.object_kind(local.ty);
        let (Some(ObjectKind::Heap(_) | ObjectKind::HeapSlot(_)), Passed::Expr(argument)) =
            (kind, passed)
        else {
            return Ok(());
        };
        if self.library.holds(local.span) {
            return self.materialize(argument).map(drop);
        }
        let message = "a parameter cannot be a descriptor heap, or an element that has no type yet";
        let diagnostic = Diagnostic::new(&codes::WRONG_HEAP, local.span, message)
            .label(self.span_of(argument), "its type is deduced from this")
            .note("pass an index, or cast the element to a resource type");
        self.report(diagnostic)
    }

    /// Whether `expr` is a variable or a field that is declared `nointerpolation`, or a part of
    /// one.
    fn is_uninterpolated(&self, mut expr: ExprId) -> bool {
        while !self.declared_modifiers(expr).contains(Modifiers::NOINTERPOLATION) {
            match self.program[expr].kind {
                ExprKind::Member(inner, _)
                | ExprKind::Element(inner, _)
                | ExprKind::Swizzle(inner, _)
                | ExprKind::BitField { storage: inner, .. }
                | ExprKind::Convert(inner)
                | ExprKind::Splat(inner)
                | ExprKind::Truncate(inner)
                | ExprKind::Repack(inner) => expr = inner,
                ExprKind::Flatten(ref parts) if parts.len() == 1 => expr = parts[0],
                _ => return false,
            }
        }
        true
    }

    fn place_argument(&mut self, parameter: Parameter, place: ExprId) -> Checked<Argument> {
        let place = self.as_reference_for(parameter, place);
        let local = &self.program[parameter.local];
        let (ty, actual, span) = (local.ty, self.type_of(place), self.span_of(place));
        let by_reference = local.annotations.has(AttributeKind::ExtReference);
        // `__decltype(f(declval<T>()))` only asks for the type.
        if self.frame.is_unevaluated && !self.program.is_place(place) {
            return self.convert(place, ty).map(Argument::Value);
        }
        let is_library = self.library.holds(local.span);
        let may_be_read_only =
            by_reference && !is_library || local.annotations.modifiers.contains(Modifiers::CONST);
        if by_reference
            && !self.program.is_place(place)
            && !self.types.contains_resource(ty)
            && !matches!(self.types.get(ty), Type::Spirv(_))
        {
            let message = format!(
                "the parameter `{}` is a reference, so its argument must be a variable",
                self.name(local.name)
            );
            return self.error(&codes::NOT_ASSIGNABLE, span, message);
        }
        // As in DXC, the callee gets a copy of a bound resource, since it may only store through
        // it.
        let is_bound = !is_library && self.is_bound_resource(place);
        if (may_be_read_only || is_bound) && !self.program.is_place(place) {
            return self.convert(place, ty).map(Argument::Value);
        }
        if let Some(reason) = self.read_only_reason(place).filter(|_| !may_be_read_only) {
            let message = format!(
                "the parameter `{}` is written to, but this argument is {reason}",
                self.name(local.name)
            );
            let diagnostic = Diagnostic::new(&codes::NOT_ASSIGNABLE, span, message);
            return self.report(if is_library {
                diagnostic
            } else {
                diagnostic.label(local.span, "declared here")
            });
        }
        let in_place = by_reference || local.annotations.modifiers.contains(Modifiers::GROUPSHARED);
        if !may_be_read_only {
            self.note_write(place);
        }
        if self.types.same(actual, ty)
            || in_place && self.types.same(self.types.native(actual), self.types.native(ty))
            || by_reference && self.types.value_type(actual) == self.types.value_type(ty)
        {
            return Ok(Argument::Place(place));
        }
        if self.base_distance(actual, ty).is_some() {
            return self.upcast(place, ty, span).map(Argument::Place);
        }
        if in_place {
            let message = format!(
                "this is passed by reference, so it must be `{}`, not `{}`",
                self.types.name(ty),
                self.types.name(actual)
            );
            return self.error(&codes::TYPE_MISMATCH, span, message);
        }
        // DXC warns as if every argument were copied in, and never of the way back.
        self.warn_of_conversion(place, ty, span);
        let mut converted = |from: TypeId, to: TypeId| {
            let current = self.add(ExprKind::Current, from, span);
            self.convert_silently(current, to)
        };
        let copy_in =
            (parameter.direction == Direction::InOut).then(|| converted(actual, ty)).transpose()?;
        Ok(Argument::Converted { place, copy_in, copy_out: converted(ty, actual)? })
    }

    /// A user's `vk::ext_reference` takes a constant local itself, and not the number that it
    /// stands for.
    fn as_reference_for(&mut self, parameter: Parameter, argument: ExprId) -> ExprId {
        let declared = &self.program[parameter.local];
        if declared.annotations.has(AttributeKind::ExtReference)
            && !self.library.holds(declared.span)
            && let Some(local) = self.folded_local(argument)
        {
            return self.add(
                ExprKind::Local(local),
                self.type_of(argument),
                self.span_of(argument),
            );
        }
        argument
    }

    fn is_bound_resource(&self, expr: ExprId) -> bool {
        matches!(self.program[self.program.root(expr)].kind, ExprKind::Global(_))
            && self.types.contains_resource(self.type_of(expr))
    }
}
