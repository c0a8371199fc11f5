//! `vk::BufferPointer`: its pointee, and the alignment that it promises.

mod address;
mod arithmetic;
mod builtins;
mod layout;
mod reference;
mod this;

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Pointer, TypeId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::{codes, limits};

impl Checker<'_, '_> {
    /// The alignment that `pointer` promises, for which a default needs the pointee's definition.
    pub fn promise(&mut self, pointer: Pointer, span: Span) -> Checked<u32> {
        if pointer.alignment == 0 {
            self.require_complete(pointer.pointee, span)?;
        }
        Ok(self.layouts.promise(&self.types, pointer))
    }

    pub fn pointer_of(&self, expr: ExprId) -> Checked<Pointer> {
        self.types.as_pointer(self.type_of(expr)).ok_or(Reported)
    }

    pub fn dereference(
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

    pub fn pointee(&mut self, pointer: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.pointer_of(pointer)?;
        self.require_pointee(ty.pointee, span)?;
        let alignment = self.promise(ty, span)?;
        Ok(self.add(ExprKind::Pointee { pointer, alignment, offset: 0 }, ty.pointee, span))
    }

    /// Makes sure that a pointer to `pointee` can be followed.
    fn require_pointee(&mut self, pointee: TypeId, span: Span) -> Checked<()> {
        if pointee == TypeId::VOID {
            let message = "a pointer to `void` can only be compared, tested and cast";
            let note = "`vk::reinterpret_pointer_cast<T>` gives it a pointee";
            return self.report(Diagnostic::new(&codes::VOID_POINTER, span, message).note(note));
        }
        self.require_complete(pointee, span)
    }

    /// How far a pointer to `from` is from being one to `to`: 0 for the same pointee, then by the
    /// number of bases between them, and farthest for `void`.
    pub fn pointee_distance(&mut self, from: TypeId, to: TypeId) -> Option<u32> {
        if self.types.native(from) == self.types.native(to) {
            return Some(0);
        }
        if to == TypeId::VOID {
            return Some(limits::TYPE_DEPTH + 1);
        }
        self.types.as_struct(to)?;
        self.attempt(|checker| checker.require_complete(from, Span::NONE)).ok()?;
        self.base_distance(from, to)
    }

    /// Reports the conversions that DXC lacks.
    pub fn note_pointer_conversion(&mut self, from: TypeId, to: TypeId, span: Span) {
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

    pub fn explain_pointer_mismatch(
        &mut self,
        diagnostic: Diagnostic,
        expr: ExprId,
        from: Pointer,
        to: Pointer,
    ) -> Checked<Diagnostic> {
        if self.pointee_distance(from.pointee, to.pointee).is_none() {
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
