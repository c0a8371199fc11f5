//! `offsetof`, `alignof` and `vk::stride_of`: the layout of a pointee, as constants.

use hlslc_ast::{self as ast, Path, TypeOrExpr};
use hlslc_hir::{ExprId, ExprKind, Number, TypeId};
use hlslc_layout::Part;
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

impl<'a> Checker<'a, '_> {
    pub fn align_of(&mut self, written: &'a ast::Type<'a>, span: Span) -> Checked<ExprId> {
        self.extension(span, "`alignof`");
        let ty = self.measured_type(&TypeOrExpr::Type(written))?;
        let alignment = self.layouts.of(&self.types, ty, self.layouts.storage_rule()).alignment;
        Ok(self.add_number(Number::uint(alignment), span))
    }

    pub fn stride_of(&mut self, path: &Path<'a>) -> Checked<ExprId> {
        let (arguments, span) = (path.args().unwrap_or_default(), path.span());
        self.extension(span, "`vk::stride_of`");
        self.require_argument_count(arguments, 1, 1, span)?;
        let ty = self.measured_type(&arguments[0])?;
        self.require_sized(ty, span, "be stepped over")?;
        let stride = self.layouts.array_stride(&self.types, ty, self.layouts.storage_rule());
        Ok(self.add_number(Number::uint(stride), span))
    }

    pub fn offset_of(
        &mut self,
        written: &'a ast::Type<'a>,
        member: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        self.extension(span, "`offsetof`");
        let ty = self.measured_type(&TypeOrExpr::Type(written))?;
        let whole = self.add(ExprKind::Zero, ty, written.span);
        let part = self.designated(whole, member)?;
        match self.offset_in(whole, part).and_then(|(offset, _)| u32::try_from(offset).ok()) {
            Some(offset) => Ok(self.add_number(Number::uint(offset), span)),
            None => {
                let message = "`offsetof` takes a field that is no bit-field, or a part of one by \
                               constant indices, in the first 4 GiB";
                self.error(&codes::NOT_CONSTANT, member.span, message)
            }
        }
    }

    fn measured_type(&mut self, written: &TypeOrExpr<'a>) -> Checked<TypeId> {
        let ty = self.pointee_argument(written)?.ty;
        self.require_complete(ty, written.span())?;
        self.require_buffer_data(ty, written.span(), "measured")?;
        if self.types.has_error(ty) { self.follow_on_error() } else { Ok(ty) }
    }

    /// The part of `whole` that a path such as `items[2].x` leads to.
    fn designated(&mut self, whole: ExprId, path: &ast::Expr<'a>) -> Checked<ExprId> {
        match path.kind {
            ast::ExprKind::Name(ref name) => self.member(whole, name, path.span),
            ast::ExprKind::Member { base, ref name } => {
                let base = self.designated(whole, base)?;
                self.member(base, name, path.span)
            }
            ast::ExprKind::Index { base, index } => {
                let (base, index) = (self.designated(whole, base)?, self.expr(index)?);
                self.subscript(base, index, path.span)
            }
            _ => self.follow_on_error(),
        }
    }

    fn offset_in(&self, whole: ExprId, part: ExprId) -> Option<(u64, Part)> {
        if part == whole {
            return Some((0, Part::new(self.type_of(whole), self.layouts.storage_rule())));
        }
        let ExprKind::Member(base, index) = self.program[part].kind else { return None };
        let (start, outer) = self.offset_in(whole, base)?;
        let (offset, inner) = match self.layouts.element(&self.types, outer) {
            Some((stride, inner)) => (u64::from(stride) * u64::from(index), inner),
            None => self.layouts.member(&self.types, outer, index).map(|it| (it.0.into(), it.1))?,
        };
        Some((start.saturating_add(offset), inner))
    }
}
