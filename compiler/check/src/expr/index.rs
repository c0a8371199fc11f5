//! `base[index]`, on values, buffers, textures and heaps.

use hlslc_ast::{self as ast, Operator};
use hlslc_hir::{
    Access, Dimension, ExprId, ExprKind, Object, ObjectKind, Scalar, Texture, Type, TypeId,
};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use crate::call::Passed;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

impl<'a> Checker<'a, '_> {
    pub(super) fn index(
        &mut self,
        base: &ast::Expr<'a>,
        index: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        if let ast::ExprKind::Index { base: inner, index: level } = base.kind
            && let ast::ExprKind::Member { base: object, ref name } = inner.kind
            && let word @ ("mips" | "sample") = self.name(name.name.symbol)
        {
            let wants_sample = word == "sample";
            let object =
                self.expr(object).inspect_err(|_| self.check_for_errors(&[level, index]))?;
            let level = self.expr(level).inspect_err(|_| self.check_for_errors(&[index]))?;
            let index = self.expr(index)?;
            return match self.types.as_object(self.type_of(object)) {
                Some(Object { kind: ObjectKind::Texture(texture), element, .. })
                    if has_levels(texture, wants_sample) =>
                {
                    self.index_levels(object, name.name);
                    let level = self.convert(level, TypeId::UINT)?;
                    self.texel(object, texture, element, index, Some(level), span)
                }
                _ => {
                    let member = self.member(object, name, inner.span)?;
                    let row = self.subscript(member, level, base.span)?;
                    self.subscript(row, index, span)
                }
            };
        }
        let (base, index) = (self.expr(base), self.expr(index));
        self.subscript(base?, index?, span)
    }

    pub fn subscript(&mut self, base: ExprId, index: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.type_of(base);
        match self.types.get(ty) {
            // Arrays, vectors, matrices and patches.
            Type::Array(..) | Type::Numeric(_) | Type::Object(_)
                if self.types.member(ty, 0).is_some() =>
            {
                return self.element(base, index, span);
            }
            Type::Pointer(_) => return self.pointer_element(base, index, span),
            Type::Object(object) => match object.kind {
                ObjectKind::StructuredBuffer(_) => {
                    let (contents, index) =
                        (self.contents(base, span), self.convert(index, TypeId::UINT)?);
                    return self.element(contents, index, span);
                }
                ObjectKind::Texture(texture)
                    if !matches!(texture.dimension, Dimension::Cube | Dimension::Subpass) =>
                {
                    return self.texel(base, texture, object.element, index, None, span);
                }
                ObjectKind::Heap(heap) => {
                    let index = self.convert(index, TypeId::UINT)?;
                    let slot = self.types.object(ObjectKind::HeapSlot(heap), TypeId::VOID);
                    self.program.has_heap_access = true;
                    return Ok(self.add(
                        ExprKind::FromHeap { heap, index, is_coherent: false },
                        slot,
                        span,
                    ));
                }
                _ => {}
            },
            _ => {}
        }
        let rest = &[Passed::Expr(index)];
        if let Some(call) = self.operator_call(Operator::Index, base, rest, span, span)? {
            return Ok(call);
        }
        let message = format!("`{}` cannot be indexed", self.types.name(ty));
        self.error(&codes::INVALID_INDEX, span, message)
    }

    fn texel(
        &mut self,
        texture: ExprId,
        shape: Texture,
        element: TypeId,
        index: ExprId,
        level: Option<ExprId>,
        span: Span,
    ) -> Checked<ExprId> {
        let coordinates = self.convert(index, TypeId::lanes(Scalar::U32, shape.coordinates()))?;
        Ok(self.add(ExprKind::Texel { texture, coordinates, level }, element, span))
    }

    /// `index` as an integer scalar of 32 or 64 bits.
    pub fn integer_index(&mut self, index: ExprId) -> Checked<ExprId> {
        let index = self.arithmetic_operand(index)?;
        let (index, span) = (self.materialize(index)?, self.span_of(index));
        match self.arithmetic(self.type_of(index)).filter(|numeric| numeric.shape.count() == 1) {
            Some(numeric) => {
                let bits =
                    if numeric.scalar.is_integer() { numeric.scalar.bits().max(32) } else { 32 };
                self.cast(
                    index,
                    TypeId::scalar(Scalar::integer(bits, numeric.scalar.is_signed_integer())),
                    span,
                )
            }
            None => {
                let message = format!(
                    "an index must be a scalar, not `{}`",
                    self.types.name(self.type_of(index))
                );
                self.error(&codes::INVALID_INDEX, span, message)
            }
        }
    }

    fn element(&mut self, base: ExprId, index: ExprId, span: Span) -> Checked<ExprId> {
        if self.type_of(base).numeric().is_some() {
            self.warn_of_conversion(index, TypeId::UINT, self.span_of(index));
        }
        let (ty, index) = (self.type_of(base), self.integer_index(index)?);
        let length = self.types.member_count(ty);
        if let Some(constant) = self.evaluate_scalar(index).and_then(|number| number.as_integer()) {
            if (0..i128::from(length.unwrap_or(u32::MAX))).contains(&constant) {
                return Ok(match self.program[base].kind {
                    ExprKind::Swizzle(..) => self.components(base, &[constant as u8], span),
                    _ => self.member_at(base, constant as u32, span),
                });
            }
            // As in C, an array of one element may stand for a longer one at the end of a struct.
            let may_run_on = matches!(self.types.get(ty), Type::Array(_, None | Some(1)));
            let is_checked = ty.numeric().is_some() || self.version() > HlslVersion::V2016;
            if !may_run_on && !self.frame.is_dead && !self.frame.is_unevaluated {
                let message =
                    format!("the index {constant} is out of range for `{}`", self.types.name(ty));
                if is_checked {
                    return self.error(&codes::INVALID_INDEX, self.span_of(index), message);
                }
                self.warn(&codes::ARRAY_BOUNDS, span, message);
            }
        }
        let element = self.types.member_type(ty, 0);
        Ok(self.add(ExprKind::Element(base, index), element, span))
    }
}

/// Whether the texture has `.sample[][]`, or else `.mips[][]`.
fn has_levels(texture: Texture, wants_sample: bool) -> bool {
    let has_mips = texture.access == Access::Read
        && matches!(texture.dimension, Dimension::D1 | Dimension::D2 | Dimension::D3);
    texture.multisampled == wants_sample && (wants_sample || has_mips)
}
