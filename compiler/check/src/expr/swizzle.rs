//! Swizzles of scalars, vectors and matrices.

use hlslc_ast::Ident;
use hlslc_hir::{ExprId, ExprKind, Shape, TypeId};
use hlslc_source::Span;
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

type Components = SmallVec<[u8; 4]>;

impl Checker<'_, '_> {
    pub(super) fn swizzle(
        &mut self,
        base: ExprId,
        shape: Shape,
        name: Ident,
        span: Span,
    ) -> Checked<ExprId> {
        let text = self.name(name.symbol);
        let components = match shape {
            Shape::Matrix(rows, columns) => matrix_components(text, rows, columns),
            Shape::LongVector(_) => return self.refuse_long_swizzle(base, name),
            _ => vector_components(text, shape.count()),
        };
        match components.filter(|components| (1..=4).contains(&components.len())) {
            Some(components) => Ok(self.components(base, &components, span)),
            None => {
                let message = format!(
                    "`{}` has no member or swizzle `{text}`",
                    self.types.name(self.type_of(base))
                );
                self.error(&codes::INVALID_SWIZZLE, name.span, message)
            }
        }
    }

    /// Some components of a numeric value. A single one becomes a member, which has an address.
    pub fn components(&mut self, base: ExprId, components: &[u8], span: Span) -> ExprId {
        let Some(numeric) = self.type_of(base).numeric() else { return base };
        if let ExprKind::Swizzle(inner, outer) = self.program[base].kind {
            let composed: Components =
                components.iter().map(|&index| outer.components()[usize::from(index)]).collect();
            return self.components(inner, &composed, span);
        }
        match (numeric.shape, components) {
            (Shape::Scalar, [_]) => base,
            (Shape::Vector(_) | Shape::LongVector(_), &[index]) => {
                self.member_at(base, index.into(), span)
            }
            (Shape::Matrix(_, columns), &[index]) => {
                let row = self.member_at(base, (index / columns).into(), span);
                self.member_at(row, (index % columns).into(), span)
            }
            _ => {
                let ty = TypeId::vector(numeric.scalar, components.len() as u8);
                self.add(ExprKind::Swizzle(base, components.iter().copied().collect()), ty, span)
            }
        }
    }
}

/// `xyzw` or `rgba`, which do not mix.
fn vector_components(text: &str, size: u32) -> Option<Components> {
    ["xyzw", "rgba"].into_iter().find_map(|letters| {
        text.chars()
            .map(|letter| {
                letters.find(letter).filter(|&index| index < size as usize).map(|index| index as u8)
            })
            .collect()
    })
}

/// `_m00_m11` from zero, or `_11_22` from one, which do not mix.
fn matrix_components(text: &str, rows: u8, columns: u8) -> Option<Components> {
    let (separator, first) = if text.starts_with("_m") { ("_m", b'0') } else { ("_", b'1') };
    let component = |digits: &str| {
        let &[row, column] = digits.as_bytes() else { return None };
        let (row, column) = (row.checked_sub(first)?, column.checked_sub(first)?);
        (row < rows && column < columns).then(|| row * columns + column)
    };
    text.strip_prefix(separator)?.split(separator).map(component).collect()
}
