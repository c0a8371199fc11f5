//! The operators of `vk::BufferPointer`, and the alignment that each result may promise.

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Pointer, Type, TypeId};
use hlslc_layout::Address;
use hlslc_source::{Diagnostic, Span};

use super::operator::binary_op;
use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported};

impl Checker<'_, '_> {
    /// The alignment that `pointer` promises, for which a default needs the pointee's definition.
    pub(super) fn promise(&mut self, pointer: Pointer, span: Span) -> Checked<u32> {
        if pointer.alignment == 0 {
            self.require_complete(pointer.pointee, span)?;
        }
        Ok(self.layouts.promise(&self.types, pointer))
    }

    pub(super) fn pointer_of(&self, expr: ExprId) -> Checked<Pointer> {
        self.types.as_pointer(self.type_of(expr)).ok_or(Reported)
    }

    /// Reports the conversions that DXC lacks.
    pub(super) fn note_pointer_conversion(&mut self, from: TypeId, to: TypeId, span: Span) {
        let is_vector = |ty: TypeId| ty.shape().is_some_and(|shape| shape.count() > 1);
        let what = match (self.types.as_pointer(from), self.types.as_pointer(to)) {
            (Some(_), Some(_)) if from != to => "converting a pointer without a pointer cast",
            (Some(_), None) if to == TypeId::BOOL => "testing a pointer",
            (Some(_), None) if is_vector(to) => "an address in a `uint2`",
            (None, Some(_)) if is_vector(from) => "an address in a `uint2`",
            _ => return,
        };
        self.extension(span, what);
    }

    pub(super) fn dereference(
        &mut self,
        op: ast::UnaryOp,
        pointer: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        if self.pointer_of(pointer).is_err() {
            return self.invalid_operand(op, self.type_of(pointer), span);
        }
        self.extension(span, &format!("`{}` on a pointer", op.spelling()));
        self.pointee(pointer, span)
    }

    pub(super) fn pointee(&mut self, pointer: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.pointer_of(pointer)?;
        self.require_complete(ty.pointee, span)?;
        let alignment = self.promise(ty, span)?;
        Ok(self.add(ExprKind::Pointee { pointer, alignment, offset: 0 }, ty.pointee, span))
    }

    /// `pointer[index]`. Unlike a sum it does not end the path, so a constant offset stays known.
    pub(super) fn pointer_element(
        &mut self,
        pointer: ExprId,
        index: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let count = self.step_count(index)?;
        let (pointer, Address { modulus: alignment, offset }) =
            self.step(pointer, count, false, span)?;
        Ok(self.add(
            ExprKind::Pointee { pointer, alignment, offset },
            self.pointer_of(pointer)?.pointee,
            span,
        ))
    }

    pub(super) fn step_count(&mut self, count: ExprId) -> Checked<ExprId> {
        let ty = self.type_of(count);
        if self.arithmetic(ty).is_none_or(|numeric| numeric.scalar.is_float()) {
            let message = format!("a pointer moves by an integer, not `{}`", self.types.name(ty));
            return self.error(&codes::INVALID_OPERANDS, self.span_of(count), message);
        }
        self.integer_index(count)
    }

    fn stride(&mut self, pointee: TypeId, span: Span) -> Checked<u32> {
        self.extension(span, "pointer arithmetic");
        self.require_complete(pointee, span)?;
        self.require_sized(pointee, span, "be stepped over")?;
        Ok(self.layouts.array_stride(&self.types, pointee, self.layouts.storage_rule()))
    }

    /// `pointer` moved by `count` elements, and what is known of the new address.
    fn step(
        &mut self,
        pointer: ExprId,
        count: ExprId,
        backwards: bool,
        span: Span,
    ) -> Checked<(ExprId, Address)> {
        let ty = self.pointer_of(pointer)?;
        let stride = self.stride(ty.pointee, span)?;
        let start = Address::aligned(self.promise(ty, span)?);
        let address = match self.evaluate_scalar(count) {
            Some(count) => {
                let bytes = (count.bits() as u32).wrapping_mul(stride);
                start.after(if backwards { bytes.wrapping_neg() } else { bytes })
            }
            None => start.after_steps(stride),
        };
        let result =
            self.types.intern(Type::Pointer(Pointer { alignment: address.alignment(), ..ty }));
        Ok((self.add(ExprKind::Step { pointer, count, backwards }, result, span), address))
    }

    /// The new value of a pointer variable after `++`, `--`, `+=` or `-=`.
    pub(super) fn step_in_place(
        &mut self,
        current: ExprId,
        count: ExprId,
        backwards: bool,
        span: Span,
    ) -> Checked<ExprId> {
        let (stepped, address) = self.step(current, count, backwards, span)?;
        let promised = self.promise(self.pointer_of(current)?, span)?;
        if address.alignment() < promised {
            let message = format!(
                "this pointer promises an alignment of {promised}, but the step keeps only {}",
                address.alignment()
            );
            return self.error(&codes::POINTER_ALIGNMENT, span, message);
        }
        self.program.exprs[stepped].ty = self.type_of(current);
        Ok(stepped)
    }

    /// The result of a binary operator, if it is one of those on pointers.
    pub(super) fn pointer_binary(
        &mut self,
        op: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        op_span: Span,
        span: Span,
    ) -> Checked<Option<ExprId>> {
        use ast::BinaryOp::{Add, Sub};
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        let comparison = binary_op(op).ok().filter(|op| op.is_comparison());
        let (left, right) = match (self.types.get(left_ty), self.types.get(right_ty), op) {
            (Type::Pointer(a), Type::Pointer(b), _) if a.pointee == b.pointee => (left, right),
            (Type::Pointer(_), Type::Null, _) if comparison.is_some() => {
                (left, self.convert(right, left_ty)?)
            }
            (Type::Null, Type::Pointer(_), _) if comparison.is_some() => {
                (self.convert(left, right_ty)?, right)
            }
            (Type::Pointer(_), Type::Pointer(_), _) => return Ok(None),
            (Type::Pointer(_), _, Add | Sub) => {
                return self.sum(left, right, op == Sub, span).map(Some);
            }
            (_, Type::Pointer(_), Add) => return self.sum(right, left, false, span).map(Some),
            _ => return Ok(None),
        };
        let (kind, ty) = match comparison {
            Some(comparison) => {
                self.extension(op_span, "comparing pointers");
                (ExprKind::Binary(comparison, left, right), TypeId::BOOL)
            }
            None if op == Sub => {
                if self.stride(self.pointer_of(left)?.pointee, op_span)? == 0 {
                    return self.error(
                        &codes::INVALID_OPERANDS,
                        op_span,
                        "pointers to an empty struct have no distance",
                    );
                }
                (ExprKind::Distance(left, right), TypeId::INT64)
            }
            None => return Ok(None),
        };
        Ok(Some(self.add(kind, ty, span)))
    }

    fn sum(
        &mut self,
        pointer: ExprId,
        count: ExprId,
        backwards: bool,
        span: Span,
    ) -> Checked<ExprId> {
        let count = self.step_count(count)?;
        self.step(pointer, count, backwards, span).map(|(sum, _)| sum)
    }

    pub(super) fn explain_pointer_mismatch(
        &mut self,
        diagnostic: Diagnostic,
        expr: ExprId,
        from: Pointer,
        to: Pointer,
    ) -> Checked<Diagnostic> {
        if from.pointee != to.pointee {
            return Ok(diagnostic.note(
                "`vk::static_pointer_cast` and `vk::reinterpret_pointer_cast` change the pointee",
            ));
        }
        if from.is_const && !to.is_const || from.is_coherent && !to.is_coherent {
            return Ok(diagnostic
                .note("a conversion may add `const` and `globallycoherent`, but not drop them"));
        }
        let (known, wanted) =
            (self.promise(from, diagnostic.span)?, self.promise(to, diagnostic.span)?);
        let note =
            format!("the address is only known to be a multiple of {known}, not of {wanted}");
        let diagnostic = Diagnostic { code: &codes::POINTER_ALIGNMENT, ..diagnostic.note(note) };
        Ok(self
            .alignment_culprit(expr)
            .into_iter()
            .fold(diagnostic, |diagnostic, (span, text)| diagnostic.label(span, text)))
    }
}
