//! A byte buffer's `Load<T>` and `Store<T>` where `T` does not lie as its declaration suggests.

use hlslc_hir::{Numeric, Order, Type, TypeId};
use hlslc_layout::{Part, Rule};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;

/// How a type lies in a byte buffer, where that is not what `sizeof` and its matrix orders say.
#[derive(Clone, Copy, Default)]
pub struct Surprises {
    moved: Option<Moved>,
    /// The field, if it is one, whose order is ignored.
    transposed: Option<Span>,
}

/// The first part that has another offset within its struct or array.
#[derive(Clone, Copy)]
struct Moved {
    whole: TypeId,
    index: u32,
    offset: u32,
    packed_offset: u32,
}

impl Checker<'_, '_> {
    /// A value of type `ty` is loaded or stored at `span`.
    pub(super) fn warn_of_byte_layout(&mut self, ty: TypeId, span: Span) {
        if ty.numeric().is_some() && !ty.is_matrix() {
            return;
        }
        let Surprises { moved, transposed } = self.surprises(ty);
        if let Some(Moved { whole, index, offset, packed_offset }) = moved {
            let field = self.types.as_struct(whole).map(|it| &it.fields[index as usize]);
            let part =
                field.map_or("element 1".to_owned(), |it| format!("`{}`", self.name(it.name)));
            let message =
                format!("a byte buffer pads `{}`, and `sizeof` does not", self.types.name(ty));
            let place = format!(
                "{part} of `{}` lies at byte {offset}, and not at {packed_offset}",
                self.types.name(whole)
            );
            let warning = Diagnostic::new(&codes::BYTE_PADDING, span, message)
                .label(field.map_or(Span::NONE, |it| it.span), place)
                .note("pass `-fvk-use-scalar-layout` or `-fvk-use-dx-layout`, or write the padding out");
            self.warn_if_reached(warning);
        }
        if let Some(field) = transposed {
            let message =
                format!("a byte buffer ignores the matrix order of `{}`", self.types.name(ty));
            let warning = Diagnostic::new(&codes::BYTE_MATRIX_ORDER, span, message)
                .label(field, "the matrix is read and written transposed")
                .note("declare its rows as vectors, or use a structured buffer or a pointer");
            self.warn_if_reached(warning);
        }
    }

    fn surprises(&mut self, ty: TypeId) -> Surprises {
        if let Some(&known) = self.evidence.byte_layouts.get(&ty) {
            return known;
        }
        let mut found = Surprises::default();
        let count = match self.types.get(ty) {
            Type::Numeric(numeric) => {
                return Surprises {
                    transposed: self.is_transposed(numeric).then_some(Span::NONE),
                    ..found
                };
            }
            Type::Array(_, length) => length.unwrap_or(1).min(2),
            Type::Struct(id) => self.types[id].fields.len() as u32,
            _ => 0,
        };
        for index in 0..count {
            let [offset, packed_offset] = [Rule::Bytes, Rule::SizeOf].map(|rule| {
                self.layouts.member(&self.types, Part::new(ty, rule), index).map_or(0, |it| it.0)
            });
            let own = (offset != packed_offset).then_some(Moved {
                whole: ty,
                index,
                offset,
                packed_offset,
            });
            let inner = self.surprises(self.types.member_type(ty, index));
            let field =
                self.types.as_struct(ty).map_or(Span::NONE, |it| it.fields[index as usize].span);
            found.moved = found.moved.or(own).or(inner.moved);
            found.transposed = found
                .transposed
                .or(inner.transposed.map(|it| if it.is_none() { field } else { it }));
        }
        self.evidence.byte_layouts.insert(ty, found);
        found
    }

    fn is_transposed(&self, numeric: Numeric) -> bool {
        let is_row_major =
            |rule| self.layouts.matrix(numeric, rule).is_some_and(|it| it.is_row_major);
        // Only `-fspv-use-legacy-buffer-matrix-order` gives a byte buffer rows, and that is meant.
        let is_asked_for = is_row_major(Rule::Bytes) && numeric.order == Order::Default;
        is_row_major(Rule::Bytes) != is_row_major(Rule::SizeOf) && !is_asked_for
    }
}
