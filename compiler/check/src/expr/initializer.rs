//! Constructors and brace lists. Both flatten their contents: only the order of the scalars counts.

use std::sync::Arc;

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Numeric, Shape, Type, TypeId};
use hlslc_source::{Diagnostic, Span};
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, counted};

/// An element of a brace list.
#[derive(Clone, Copy)]
enum Part {
    Value(ExprId),
    /// `{}`: null where a pointer is due, and otherwise nothing.
    Empty(Span),
}

type Parts = SmallVec<[Part; 4]>;

impl<'a> Checker<'a, '_> {
    /// `written` as a `ty`, where a brace list is allowed. An unsized array takes the length of
    /// what it gets.
    pub fn initializer(&mut self, written: &ast::Expr<'a>, ty: TypeId) -> Checked<ExprId> {
        self.initializer_after(Span::NONE, written, ty)
    }

    /// The same, where a warning about its conversion begins at `start`.
    fn initializer_after(
        &mut self,
        start: Span,
        written: &ast::Expr<'a>,
        ty: TypeId,
    ) -> Checked<ExprId> {
        let ast::ExprKind::List(items) = written.kind else {
            self.warn_of_comma(written);
            let value = self.expr(written)?;
            return match (self.types.get(ty), self.types.get(self.type_of(value))) {
                (Type::Array(element, None), Type::Array(_, length @ Some(_))) => {
                    self.convert(value, self.types.array(element, length))
                }
                _ => self.convert_after(start, value, ty),
            };
        };
        let mut parts = Parts::with_capacity(items.len());
        self.collect_parts(items, written.span, &mut parts)?;
        self.fill_from(ty, &parts, written.span)
    }

    /// The same for the variable at `name`, which may [adopt](Self::adopts) the type of a resource.
    pub fn variable_initializer(
        &mut self,
        name: Span,
        written: &ast::Expr<'a>,
        ty: TypeId,
    ) -> Checked<ExprId> {
        if !self.types.is_resource(ty) || matches!(written.kind, ast::ExprKind::List(_)) {
            return self.initializer_after(name, written, ty);
        }
        let value = self.expr(written)?;
        if self.adopts(ty, self.type_of(value)) { Ok(value) } else { self.convert(value, ty) }
    }

    fn collect_parts(
        &mut self,
        items: &'a [&'a ast::Expr<'a>],
        span: Span,
        parts: &mut Parts,
    ) -> Checked<()> {
        let items = self.expand(items)?;
        if items.is_empty() {
            parts.push(Part::Empty(span));
        }
        let mut outcome = Ok(());
        for item in items {
            let result = match item.kind {
                ast::ExprKind::List(inner) => self.collect_parts(inner, item.span, parts),
                _ => self.expr(item).map(|value| parts.push(Part::Value(value))),
            };
            outcome = outcome.and(result);
        }
        outcome
    }

    /// `T(arguments)`. With one argument it is a cast, except that a vector or matrix needs all its
    /// scalars.
    pub fn construct(
        &mut self,
        ty: TypeId,
        arguments: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        let is_compound = ty.shape().is_some_and(|shape| shape != Shape::Scalar);
        if let [only] = arguments
            && !matches!(only.kind, ast::ExprKind::List(_))
        {
            let value = self.expr(only)?;
            // A template cannot know whether its `T(0)` makes a scalar or a vector.
            let is_lenient = self.scopes.is_instance(self.frame.scope)
                && self.leaf_count(self.type_of(value)) == 1;
            // Unlike a cast, a constructor takes each bit-field.
            let is_plain = self.arithmetic(self.type_of(value)).is_some()
                || self.types.has_bit_fields(self.type_of(value))
                    && self.leaf_count(self.type_of(value)) == self.leaf_count(ty);
            if is_compound && is_lenient && self.leaf_count(ty) > 1 {
                self.extension(span, "a constructor of a vector or matrix from one scalar");
            } else if ty.shape() == Some(Shape::Scalar) && self.leaf_count(self.type_of(value)) > 1
            {
                self.extension(span, "a constructor of a scalar from several");
            }
            return match self.types.get(ty) {
                _ if is_compound && is_plain && !is_lenient => {
                    self.fill_from(ty, &[Part::Value(value)], span)
                }
                Type::Struct(_) if self.types.as_pointer(self.type_of(value)).is_some() => {
                    self.fill_from(ty, &[Part::Value(value)], span)
                }
                _ => self.cast(value, ty, span),
            };
        }
        if arguments.is_empty() {
            if ty == TypeId::VOID {
                let nothing = self.add(ExprKind::Zero, TypeId::INT, span);
                return self.cast(nothing, ty, span);
            }
            if self.types.as_object(ty).is_none() {
                self.extension(span, "a constructor without arguments");
            }
            return self.zeros(ty, span);
        }
        if ty.numeric().is_none() {
            let message = format!(
                "`{}` has no constructor; initialize it with braces or a cast",
                self.types.name(ty)
            );
            let refused = self.error(&codes::NOT_SUPPORTED, span, message);
            self.check_for_errors(arguments);
            return refused;
        }
        let mut parts = Parts::with_capacity(arguments.len());
        self.collect_parts(arguments, span, &mut parts)?;
        self.fill_from(ty, &parts, span)
    }

    pub fn zeros(&mut self, ty: TypeId, span: Span) -> Checked<ExprId> {
        self.require_storable(ty, span)?;
        self.require_sized(ty, span, "be a value")?;
        Ok(self.add(ExprKind::Zero, ty, span))
    }

    fn fill_from(&mut self, ty: TypeId, parts: &[Part], span: Span) -> Checked<ExprId> {
        if let Some(numeric) = ty.numeric()
            && let Some(filled) = self.fill_numeric(numeric, parts, span)
        {
            return Ok(filled);
        }
        let (repeated, is_unsized) = match self.types.get(ty) {
            Type::Array(element, length) => (element, length.is_none()),
            _ => (ty, false),
        };
        let pattern = self.leaves(repeated, span)?;
        let mut values = Vec::with_capacity(parts.len());
        let mut given = 0;
        for &part in parts {
            let Some((value, count)) = self.part_for(part, &pattern, given)? else { continue };
            values.push(value);
            given += count;
            self.require_flat_size(given as u64, span)?;
        }
        let ty = match given.checked_div(pattern.len()) {
            Some(length) if is_unsized => {
                self.array_of(repeated, Some(length.max(1) as u32), span)?
            }
            _ => ty,
        };
        let needed = self.leaf_count(ty);
        if given as u64 != needed || self.types.is_unsized(ty) {
            let message = format!(
                "`{}` needs {}, but this has {given}",
                self.types.name(ty),
                counted(needed, "element")
            );
            let diagnostic = Diagnostic::new(&codes::ELEMENT_COUNT, span, message);
            return self.report(match given {
                0 | 1 if !self.types.is_unsized(ty) => diagnostic.note(format!(
                    "a cast fills all elements with one value, as in `({})0`",
                    self.types.name(ty)
                )),
                _ => diagnostic,
            });
        }
        Ok(match values[..] {
            [only] if self.types.same(self.type_of(only), ty) => only,
            [] => self.add(ExprKind::Zero, ty, span),
            _ => self.add(ExprKind::Flatten(values.into()), ty, span),
        })
    }

    /// The common case: a vector or matrix from the right number of scalars, vectors and matrices.
    fn fill_numeric(&mut self, target: Numeric, parts: &[Part], span: Span) -> Option<ExprId> {
        let shape_of = |part: &Part| match *part {
            Part::Value(value) => self.type_of(value).shape().map(|shape| (value, shape)),
            Part::Empty(_) => None,
        };
        let shapes: SmallVec<[(ExprId, Shape); 4]> =
            parts.iter().map(shape_of).collect::<Option<_>>()?;
        if shapes.iter().map(|(_, shape)| shape.count()).sum::<u32>() != target.shape.count() {
            return None;
        }
        let values: Arc<[ExprId]> = shapes
            .iter()
            .map(|&(value, _)| {
                self.warn_of_changed_constant(value, TypeId::scalar(target.scalar));
                self.convert_scalars(value, target.scalar, self.span_of(value))
            })
            .collect();
        Some(match shapes[..] {
            [(_, shape)] if shape == target.shape => values[0],
            _ => self.add(ExprKind::Flatten(values), target.id(), span),
        })
    }

    /// `part` as it fills the leaves from `position` on, which repeat `pattern`, and how many it
    /// fills.
    fn part_for(
        &mut self,
        part: Part,
        pattern: &[TypeId],
        position: usize,
    ) -> Checked<Option<(ExprId, usize)>> {
        let target = |offset: usize| {
            (position + offset).checked_rem(pattern.len()).map(|index| pattern[index])
        };
        let value = match (part, target(0)) {
            (Part::Empty(span), Some(pointer)) if self.types.as_pointer(pointer).is_some() => {
                self.extension(span, "`{}` as a null pointer");
                return Ok(Some((self.add(ExprKind::Zero, pointer, span), 1)));
            }
            (Part::Empty(_), _) => return Ok(None),
            (Part::Value(value), _) => value,
        };
        let span = self.span_of(value);
        let value = match (self.types.get(self.type_of(value)), target(0)) {
            (Type::Object(object), Some(wanted))
                if object.kind.is_block() && wanted != self.type_of(value) =>
            {
                self.contents(value, span)
            }
            (
                Type::Null | Type::Pointer(_) | Type::Object(_) | Type::Void | Type::String,
                Some(wanted),
            ) => self.convert(value, wanted)?,
            (Type::Numeric(numeric), Some(wanted))
                if numeric.shape == Shape::Scalar && wanted.numeric().is_some() =>
            {
                self.warn_of_changed_constant(value, wanted);
                self.convert_silently(value, wanted)?
            }
            (Type::Enum(_), Some(wanted)) if wanted.numeric().is_some() => {
                self.cast(value, wanted, span)?
            }
            (Type::Numeric(Numeric { scalar, shape, .. }), Some(wanted))
                if scalar.is_literal()
                    && let Some(scalar) = wanted.as_scalar()
                    && (1..shape.count() as usize).all(|offset| target(offset) == Some(wanted)) =>
            {
                self.convert_scalars(value, scalar, span)
            }
            _ => self.materialize(value)?,
        };
        if target(0) == Some(self.type_of(value)) {
            return Ok(Some((value, 1)));
        }
        let leaves = self.leaves(self.type_of(value), span)?;
        for (offset, &leaf) in leaves.iter().enumerate() {
            if let Some(wanted) = target(offset).filter(|&wanted| !self.leaf_converts(leaf, wanted))
            {
                let message = format!(
                    "cannot convert `{}` to `{}`",
                    self.types.name(leaf),
                    self.types.name(wanted)
                );
                return self.error(&codes::TYPE_MISMATCH, span, message);
            }
        }
        Ok(Some((value, leaves.len())))
    }
}
