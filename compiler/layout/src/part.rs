//! Walking from a type to its members.

use hlslc_hir::{Type, TypeId, Types};

use crate::numeric::scalar_size;
use crate::{Layouts, Rule};

/// A type in memory. The type alone is not enough: the components of a matrix's row may lie apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub ty: TypeId,
    pub rule: Rule,
    /// The distance between the components of a row, if they are not adjacent.
    pub scatter: Option<u32>,
}

impl Part {
    /// A whole buffer or pointee.
    pub fn new(ty: TypeId, rule: Rule) -> Part {
        Part { ty, rule, scatter: None }
    }
}

impl Layouts {
    /// The offset of a [member](Types::member), and that member. `None` if there is no such member.
    /// Far into an unsized array the offset wraps, which keeps its alignment.
    pub fn member(&self, types: &Types, whole: Part, index: u32) -> Option<(u32, Part)> {
        let Type::Struct(id) = types.get(whole.ty) else {
            let (stride, element) = self.element(types, whole)?;
            return Some((stride.wrapping_mul(index), element));
        };
        let field = Part::new(types.member(whole.ty, index)?, whole.rule);
        Some((self.of_struct(types, id, whole.rule).offsets[index as usize], field))
    }

    /// The distance between an array's elements, a matrix's rows or a vector's components, and one of
    /// them. `None` for any other type.
    pub fn element(&self, types: &Types, whole: Part) -> Option<(u32, Part)> {
        let element = Part::new(types.member(whole.ty, 0)?, whole.rule);
        match types.get(whole.ty) {
            Type::Array(..) => Some((self.array_stride(types, element.ty, whole.rule), element)),
            Type::Numeric(numeric) => Some(match self.matrix(numeric, whole.rule) {
                Some(matrix) => {
                    let is_scattered = !matrix.is_row_major && matrix.count > 1;
                    let scatter = is_scattered.then_some(matrix.stride);
                    (matrix.row_stride(), Part { scatter, ..element })
                }
                None => (whole.scatter.unwrap_or(scalar_size(numeric.scalar)), element),
            }),
            _ => None,
        }
    }

    /// How far from its start an access to `part` reaches. That is its size without the padding at
    /// its end.
    pub fn extent(&self, types: &Types, part: Part) -> u32 {
        let Some(count) = types.member_count(part.ty) else {
            return self.of(types, part.ty, part.rule).size;
        };
        // Explicit offsets can put any field last.
        let first = if types.as_struct(part.ty).is_some() { 0 } else { count.saturating_sub(1) };
        let members = (first..count).filter_map(|index| self.member(types, part, index));
        let end = |(offset, member): (u32, Part)| offset.saturating_add(self.extent(types, member));
        members.map(end).max().unwrap_or(0)
    }
}
