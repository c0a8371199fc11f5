//! Reference results. Such a function returns a pointer, and each call of it names the pointee.

use hlslc_ast::{self as ast, Modifiers};
use hlslc_hir::{ExprId, FunctionId, TypeId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    /// The pointer that stands for the result `T&`.
    pub fn reference_result(&mut self, decl: &ast::Function<'a>) -> Checked<Qualified> {
        let span = decl.result.span;
        if decl.kind == ast::FunctionKind::Conversion {
            return self.misplaced_reference(span);
        }
        self.extension(span, "a reference result");
        let modifiers = decl.result.modifiers - Modifiers::REFERENCE;
        let target = self.resolve_type(&ast::Type { modifiers, ..*decl.result })?;
        self.require_buffer_data(target.ty, span, "referred to")?;
        self.pointer_to(target, 0, span).map(Qualified::plain)
    }

    pub fn misplaced_reference<T>(&mut self, span: Span) -> Checked<T> {
        let message = "only the result of a function can be a reference";
        let note = "a parameter can be `inout`, and a variable or a field a `vk::BufferPointer`";
        self.report(Diagnostic::new(&codes::INVALID_REFERENCE, span, message).note(note))
    }

    /// The address of what a `return` names, as the `result` of its function.
    pub fn returned_reference(
        &mut self,
        written: &ast::Expr<'a>,
        result: TypeId,
    ) -> Checked<ExprId> {
        let (span, wanted) =
            (written.span, self.types.as_pointer(result).expect("it is a pointer"));
        let place = self.expr(written)?;
        let mut effects = Vec::new();
        let place = self.as_place(place, &mut effects);
        let address = self.referred_address(place, wanted.pointee)?;
        let found = self.pointer_of(address)?;
        let problem = if found.is_const && !wanted.is_const {
            "this is `const`, so the result must be a `const` reference"
        } else if found.is_volatile && !wanted.is_volatile {
            "this is `volatile`, so the result must be a `volatile` reference"
        } else if found.is_coherent && !wanted.is_coherent {
            "this is `globallycoherent`, so the result must be so too"
        } else {
            let address = self.convert_silently(address, result)?;
            return Ok(self.after_effects(effects, address));
        };
        self.error(&codes::INVALID_REFERENCE, span, problem)
    }

    /// Each side of a `?:` may name another place.
    fn referred_address(&mut self, place: ExprId, ty: TypeId) -> Checked<ExprId> {
        let span = self.span_of(place);
        if let hlslc_hir::ExprKind::Conditional { condition, then, otherwise } =
            self.program[place].kind
        {
            let sides = [self.referred_address(then, ty)?, self.referred_address(otherwise, ty)?];
            return self.choose_between(condition, sides, span);
        }
        let actual = self.type_of(place);
        let place = match self.base_distance(actual, ty) {
            Some(_) => self.upcast(place, ty, span)?,
            None => place,
        };
        let mark = self.context.diagnostics.mark();
        let address = self.address_of(place, span).inspect_err(|_| {
            for error in self.context.diagnostics.since(mark).iter_mut().filter(|it| it.is_error()) {
                error.notes = vec![
                    "a reference must name memory behind a `vk::BufferPointer`; return a copy, or pass an `inout` parameter".to_owned(),
                ];
            }
        })?;
        let found = self.pointer_of(address)?.pointee;
        if self.types.native(found) != self.types.native(ty) {
            let (found, ty) = (self.types.name(found), self.types.name(ty));
            let message = format!("a reference to `{ty}` cannot name a `{found}`");
            return self.error(&codes::INVALID_REFERENCE, span, message);
        }
        Ok(address)
    }

    /// What `call` stands for: its result, or the place that this refers to.
    pub fn call_value(&mut self, callee: FunctionId, call: ExprId) -> Checked<ExprId> {
        match self.program[callee].returns_reference {
            true => self.pointee(call, self.span_of(call)),
            false => Ok(call),
        }
    }
}
