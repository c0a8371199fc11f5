//! Carries out conversions, implicit and explicit.

use hlslc_hir::{ExprId, ExprKind, Heap, Numeric, Scalar, Shape, Type, TypeId};
use hlslc_options::HeapForm;
use hlslc_source::{Diagnostic, Span};

use super::Conversion;
use crate::call::Call;
use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported};

impl Checker<'_, '_> {
    /// `expr`, implicitly converted.
    #[inline]
    pub fn convert(&mut self, expr: ExprId, to: TypeId) -> Checked<ExprId> {
        self.convert_after(Span::NONE, expr, to)
    }

    /// The same, where a warning begins at `start`, such as the `=` before `expr`.
    #[inline]
    pub fn convert_after(&mut self, start: Span, expr: ExprId, to: TypeId) -> Checked<ExprId> {
        if self.type_of(expr) == to && to.numeric().is_some() {
            return Ok(expr);
        }
        let mark = self.context.diagnostics.mark();
        self.warn_of_conversion(expr, to, start.to(self.span_of(expr)));
        self.convert_silently(expr, to).inspect_err(|_| {
            self.context.diagnostics.withdraw_since(mark, &[&codes::TRUNCATION, &codes::NARROWING])
        })
    }

    /// The same without warnings.
    pub fn convert_silently(&mut self, expr: ExprId, to: TypeId) -> Checked<ExprId> {
        self.convert_as(expr, to, false, self.span_of(expr))
    }

    pub fn cast(&mut self, expr: ExprId, to: TypeId, span: Span) -> Checked<ExprId> {
        self.require_complete(to, span)?;
        self.convert_as(expr, to, true, span)
    }

    fn convert_as(
        &mut self,
        expr: ExprId,
        to: TypeId,
        is_explicit: bool,
        span: Span,
    ) -> Checked<ExprId> {
        let from = self.type_of(expr);
        let Some(conversion) = self.conversion(from, to, is_explicit) else {
            return self.report_mismatch(expr, to, is_explicit, span);
        };
        self.note_pointer_conversion(from, to, span);
        if self.types.as_pointer(from).is_some()
            && self.types.as_pointer(to).is_none_or(|it| it.is_const)
        {
            self.note_const_use(expr);
        }
        let kind = match conversion {
            Conversion::Identity if self.types.is_resource(to) => return Ok(expr),
            Conversion::Identity => {
                return self
                    .require_complete(to, span)
                    .and_then(|()| self.require_sized(to, span, "be copied"))
                    .map(|()| expr);
            }
            Conversion::Arithmetic => return Ok(self.convert_arithmetic(expr, to, span)),
            Conversion::ToBase => return self.upcast(expr, to, span),
            Conversion::Contents => {
                let contents = self.contents(expr, span);
                return self.upcast(contents, to, span);
            }
            Conversion::FromHeap => return self.take_from_heap(expr, to).map(|()| expr),
            Conversion::Operator(function) => {
                let function = self.conversion_for_object(function, expr);
                let call = Call::implicit(self.program[function].name, expr, span);
                let result = self.bind_call(function, &call)?;
                return self.convert_as(result, to, is_explicit, span);
            }
            Conversion::ToAddress if to.as_scalar().is_some() && to != TypeId::UINT64 => {
                let address = self.add(ExprKind::Convert(expr), TypeId::UINT64, span);
                return Ok(self.convert_arithmetic(address, to, span));
            }
            Conversion::Direct if to == TypeId::VOID => ExprKind::Convert(self.discard(expr)?),
            Conversion::Direct | Conversion::ToAddress => ExprKind::Convert(expr),
            Conversion::FromAddress
                if self.number_of(expr).is_some_and(|address| address.bits() == 0) =>
            {
                ExprKind::Zero
            }
            Conversion::FromAddress if from.as_scalar().is_some() => {
                ExprKind::Convert(self.cast(expr, TypeId::UINT64, span)?)
            }
            Conversion::FromAddress => ExprKind::Convert(expr),
            Conversion::FromNull => ExprKind::Zero,
            Conversion::Spread => self.spread(expr, to, span)?,
            Conversion::Repack => ExprKind::Repack(self.materialize(expr)?),
            Conversion::Flat => ExprKind::Flatten([self.materialize(expr)?].into()),
        };
        Ok(self.add(kind, to, span))
    }

    fn spread(&mut self, expr: ExprId, to: TypeId, span: Span) -> Checked<ExprKind> {
        if self.evaluate_scalar(expr).is_some_and(|number| number.bits() == 0) {
            if self.types.contains(to, &|ty| matches!(ty, Type::Pointer(_))) {
                self.extension(span, "casting 0 to something that holds a pointer");
            }
            return Ok(ExprKind::Zero);
        }
        if !self.holds_only_numbers(to) {
            let message = format!(
                "`{}` holds more than numbers, so only 0 can be cast to it",
                self.types.name(to)
            );
            return self.error(&codes::TYPE_MISMATCH, span, message);
        }
        self.require_flat_size(self.leaf_count(to), span)?;
        let expr = self.materialize(expr)?;
        let scalar = self.arithmetic(self.type_of(expr)).ok_or(Reported)?.scalar;
        Ok(ExprKind::Splat(self.convert_arithmetic(expr, TypeId::scalar(scalar), span)))
    }

    /// Between two arithmetic types whose shapes convert. The scalar changes on the smaller shape.
    pub fn convert_arithmetic(&mut self, mut expr: ExprId, to: TypeId, span: Span) -> ExprId {
        let (Some(source), Some(target)) =
            (self.arithmetic(self.type_of(expr)), self.arithmetic(to))
        else {
            return expr;
        };
        if self.type_of(expr).numeric().is_none() {
            expr = match self.number_of(expr) {
                Some(enumerator) => self.add_number(enumerator, span),
                None => self.relabel(expr, source.id(), span),
            };
        }
        if target.shape.count() < source.shape.count() {
            expr = self.reshape(expr, target.shape, span);
        }
        expr = self.convert_scalars(expr, target.scalar, span);
        if source.shape != target.shape {
            expr = self.reshape(expr, target.shape, span);
        }
        if to.numeric().is_none() { self.relabel(expr, to, span) } else { expr }
    }

    /// The same value under another type of the same value type.
    pub fn relabel(&mut self, expr: ExprId, to: TypeId, span: Span) -> ExprId {
        let number =
            self.number_of(expr).filter(|_| to.shape().is_none_or(|shape| shape == Shape::Scalar));
        let number = number.map(|number| self.constant_of(number, to));
        self.add(number.map_or(ExprKind::Convert(expr), ExprKind::Number), to, span)
    }

    pub fn convert_scalars(&mut self, expr: ExprId, scalar: Scalar, span: Span) -> ExprId {
        let from = self.type_of(expr);
        if from.component() == Some(scalar) {
            return expr;
        }
        if let Some(number) = self.number_of(expr) {
            return self.add_number(number.convert(scalar), span);
        }
        if from.component().is_some_and(Scalar::is_literal) {
            self.give_literal_type(expr, Some(scalar));
            if self.type_of(expr).component() == Some(scalar) {
                return expr;
            }
        }
        self.add(ExprKind::Convert(expr), from.with_component(scalar), span)
    }

    fn reshape(&mut self, expr: ExprId, shape: Shape, span: Span) -> ExprId {
        let Some(source) = self.type_of(expr).numeric().filter(|source| source.shape != shape)
        else {
            return expr;
        };
        let kind = match (source.shape, shape) {
            (Shape::Scalar, _) => ExprKind::Splat(expr),
            (_, Shape::Scalar) => return self.components(expr, &[0], span),
            _ if source.shape.count() == 1 => ExprKind::Splat(self.components(expr, &[0], span)),
            (Shape::Vector(_), Shape::Vector(count @ 2..)) => {
                return self.components(expr, &[0, 1, 2, 3][..count.into()], span);
            }
            (Shape::Matrix(..), Shape::Matrix(..)) => ExprKind::Truncate(expr),
            _ => ExprKind::Flatten([expr].into()),
        };
        self.add(kind, Numeric::new(source.scalar, shape).id(), span)
    }

    /// The part of `expr` that is its base `base`.
    pub fn upcast(&mut self, mut expr: ExprId, base: TypeId, span: Span) -> Checked<ExprId> {
        let Some(distance) = self.base_distance(self.type_of(expr), base) else {
            let message = format!(
                "this needs an object of type `{}`, not `{}`",
                self.types.name(base),
                self.types.name(self.type_of(expr))
            );
            return self.error(&codes::NEEDS_OBJECT, span, message);
        };
        for _ in 0..distance {
            expr = self.member_at(expr, 0, span);
        }
        Ok(expr)
    }

    /// A scalar `bool` that says whether `expr` is not zero or null.
    pub fn condition(&mut self, expr: ExprId) -> Checked<ExprId> {
        let (ty, span) = (self.type_of(expr), self.span_of(expr));
        if ty.shape().is_some_and(|shape| shape.count() > 1) {
            let message = format!("a condition must be a scalar, not `{}`", self.types.name(ty));
            let note =
                "`any` and `all` reduce a vector; `select`, `and` and `or` work on each component";
            return self.report(Diagnostic::new(&codes::NOT_SCALAR, span, message).note(note));
        }
        let has_explicit_truth = ty.numeric().is_none()
            && self
                .conversion_function(ty, TypeId::BOOL, true)
                .is_some_and(|it| self.is_explicit(it));
        if has_explicit_truth || self.types.as_pointer(ty).is_some() {
            return self.cast(expr, TypeId::BOOL, span);
        }
        self.convert(expr, TypeId::BOOL)
    }

    /// The heap elements that `expr` may be.
    fn heap_elements(&self, expr: ExprId) -> Vec<ExprId> {
        let mut found = vec![expr];
        match self.program[expr].kind {
            ExprKind::Conditional { then, otherwise, .. } => {
                found.extend(
                    [then, otherwise].into_iter().flat_map(|side| self.heap_elements(side)),
                );
            }
            ExprKind::Sequence(_, last) => found.extend(self.heap_elements(last)),
            _ => {}
        }
        found
    }

    fn take_from_heap(&mut self, expr: ExprId, to: TypeId) -> Checked<()> {
        let is_sampler = self.types.as_object(to).is_some_and(|object| object.kind.is_sampler());
        for element in self.heap_elements(expr) {
            self.program.exprs[element].ty = to;
            // An emulated heap is only a binding, and DXC lets anything come from it.
            if let ExprKind::FromHeap { heap, .. } = self.program[element].kind
                && self.options.heap_form == HeapForm::Native
                && is_sampler != (heap == Heap::Sampler)
            {
                let right =
                    if is_sampler { "SamplerDescriptorHeap" } else { "ResourceDescriptorHeap" };
                let message = format!("`{}` must come from `{right}`", self.types.name(to));
                return self.error(&codes::WRONG_HEAP, self.span_of(element), message);
            }
        }
        Ok(())
    }

    /// A heap's resource has no declaration, so it is coherent if what first receives it is.
    pub fn make_coherent(&mut self, expr: ExprId) {
        if let ExprKind::Flatten(parts) = &self.program[expr].kind {
            return parts.clone().iter().for_each(|&part| self.make_coherent(part));
        }
        for element in self.heap_elements(expr) {
            if let ExprKind::FromHeap { is_coherent, .. } = &mut self.program.exprs[element].kind {
                *is_coherent = true;
            }
        }
    }

    /// Whether a cast of `expr` would remove its error, and bring no other.
    fn cast_would_do(&mut self, expr: ExprId, to: TypeId, span: Span) -> bool {
        let is_interface =
            matches!(self.types.get(to), Type::Struct(id) if self.classes[id].is_interface());
        // The callee writes to such an argument, and a cast cannot be written to.
        let is_output = matches!(self.program[expr].kind, ExprKind::Current);
        !is_interface
            && !is_output
            && self.conversion(self.type_of(expr), to, true).is_some()
            && self
                .attempt(|checker| {
                    checker.require_concrete(to, span).and(checker.cast(expr, to, span))
                })
                .is_ok()
    }

    fn report_mismatch<T>(
        &mut self,
        expr: ExprId,
        to: TypeId,
        is_explicit: bool,
        span: Span,
    ) -> Checked<T> {
        let from = self.type_of(expr);
        if self.types.has_error(from) || self.types.has_error(to) {
            return self.follow_on_error();
        }
        self.visit_scalars(0, span)?;
        let message =
            format!("cannot convert `{}` to `{}`", self.types.name(from), self.types.name(to));
        let diagnostic = Diagnostic::new(&codes::TYPE_MISMATCH, span, message);
        let diagnostic = match (self.types.as_pointer(from), self.types.as_pointer(to)) {
            (Some(from), Some(to)) => self.explain_pointer_mismatch(diagnostic, expr, from, to)?,
            _ if !is_explicit && self.cast_would_do(expr, to, span) => {
                diagnostic.note("an explicit cast would do it")
            }
            _ if is_explicit && self.leaf_count(from) > 1 => {
                self.require_flat_size(self.leaf_count(from).max(self.leaf_count(to)), span)?;
                diagnostic
            }
            _ => diagnostic,
        };
        self.report(diagnostic)
    }
}
