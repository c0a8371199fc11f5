//! Members in the padding of a row-major matrix.
//!
//! Direct3D lets a member follow the last row of a `row_major float3x3` in the same register. SPIR-V
//! counts that padding as part of a matrix, but not as part of an array.

use hlslc_hir::{Field, Type, TypeId, Types};

use crate::{Layouts, Rule};

/// How a type under [`Rule::Registers`] differs from what SPIR-V's matrices can describe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overhang {
    /// How much larger SPIR-V takes it to be.
    bytes: u32,
    /// Whether some member in it lies in another's overhang.
    collides: bool,
}

impl Layouts {
    /// The rule to emit a buffer's contents with: `rule`, or one with the same offsets.
    pub fn expressible(&self, types: &Types, contents: TypeId, rule: Rule) -> Rule {
        let collides = rule == Rule::Registers && self.overhang(types, contents).collides;
        if collides { Rule::RegistersByRows } else { rule }
    }

    fn overhang(&self, types: &Types, ty: TypeId) -> Overhang {
        match types.get(types.innermost(ty)) {
            Type::Struct(id) => self.of_struct(types, id, Rule::Registers).overhang,
            Type::Numeric(numeric) if numeric.scalar.is_float() => {
                let matrix = self.matrix(numeric, Rule::Registers);
                let rows = matrix.filter(|m| m.is_row_major && m.count > 1 && m.length > 1);
                let bytes = rows.map_or(0, |m| m.stride - u32::from(m.length) * m.scalar_size);
                Overhang { bytes, collides: false }
            }
            _ => Overhang::default(),
        }
    }

    pub(crate) fn overhang_of_fields(
        &self,
        types: &Types,
        fields: &[Field],
        offsets: &[u32],
    ) -> Overhang {
        let mut fields: Vec<_> = offsets.iter().copied().zip(fields).collect();
        fields.sort_by_key(|&(offset, _)| offset);
        let (mut whole, mut end) = (Overhang::default(), 0);
        for (offset, field) in fields {
            let own = self.overhang(types, field.ty);
            whole = Overhang { collides: whole.collides || own.collides || offset < end, ..own };
            let size = self.of(types, field.ty, Rule::Registers).size;
            end = offset.saturating_add(size).saturating_add(own.bytes);
        }
        whole
    }
}
