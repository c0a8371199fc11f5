//! Steps, distances and comparisons of pointers, and the alignment that each result may promise.

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Pointer, Type, TypeId};
use hlslc_layout::Address;
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::expr::binary_op;
use crate::report::Checked;

impl Checker<'_, '_> {
    /// `pointer[index]`. Unlike a sum it does not end the path, so a constant offset stays known.
    pub fn pointer_element(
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

    pub fn step_count(&mut self, count: ExprId) -> Checked<ExprId> {
        let ty = self.type_of(count);
        if self.arithmetic(ty).is_none_or(|numeric| numeric.scalar.is_float()) {
            let message = format!("a pointer moves by an integer, not `{}`", self.types.name(ty));
            return self.error(&codes::INVALID_OPERANDS, self.span_of(count), message);
        }
        self.integer_index(count)
    }

    fn stride(&mut self, pointee: TypeId, span: Span) -> Checked<u32> {
        self.extension(span, "pointer arithmetic");
        self.require_pointee(pointee, span)?;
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
    pub fn step_in_place(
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
    pub fn pointer_binary(
        &mut self,
        op: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        op_span: Span,
        span: Span,
    ) -> Checked<Option<ExprId>> {
        use ast::BinaryOp::{Add, Sub};
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        let comparison = binary_op(op).filter(|op| op.is_comparison());
        let (left, right) = match (self.types.get(left_ty), self.types.get(right_ty), op) {
            (Type::Pointer(a), Type::Pointer(b), _) if a.pointee == b.pointee => (left, right),
            (Type::Pointer(_), Type::Null, _) if comparison.is_some() => {
                (left, self.convert(right, left_ty)?)
            }
            (Type::Null, Type::Pointer(_), _) if comparison.is_some() => {
                (self.convert(left, right_ty)?, right)
            }
            (Type::Pointer(a), Type::Pointer(b), _)
                if comparison.is_some() && self.are_related(a.pointee, b.pointee) =>
            {
                (left, self.add(ExprKind::Convert(right), left_ty, self.span_of(right)))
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

    fn are_related(&mut self, a: TypeId, b: TypeId) -> bool {
        self.pointee_distance(a, b).or_else(|| self.pointee_distance(b, a)).is_some()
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
}
