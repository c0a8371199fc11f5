//! Types as flat lists of scalars, which is how brace lists and casts see them.

use hlslc_hir::{Type, TypeId, Types};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::decl::Classes;
use crate::limits;
use crate::report::Checked;

/// How many leaves a complete type has. An unsized array has none.
pub fn leaf_count(types: &Types, classes: &Classes, ty: TypeId) -> u64 {
    match types.get(ty) {
        Type::Numeric(numeric) => numeric.shape.count().into(),
        Type::Array(element, length) => {
            leaf_count(types, classes, element).saturating_mul(length.unwrap_or(0).into())
        }
        Type::Struct(id) => classes[id].leaf_count,
        _ => 1,
    }
}

pub fn push_leaves(types: &Types, classes: &Classes, ty: TypeId, leaves: &mut Vec<TypeId>) {
    match types.get(ty) {
        _ if leaf_count(types, classes, ty) == 0 => {}
        Type::Numeric(numeric) => {
            leaves.extend((0..numeric.shape.count()).map(|_| TypeId::scalar(numeric.scalar)));
        }
        Type::Array(element, length) => {
            let first = leaves.len();
            push_leaves(types, classes, element, leaves);
            let all = leaves.split_off(first).repeat(length.unwrap_or(0) as usize);
            leaves.extend(all);
        }
        Type::Struct(id) => {
            for field in &types[id].fields {
                if field.bit_fields.is_empty() {
                    push_leaves(types, classes, field.ty, leaves);
                }
                leaves.extend(field.bit_fields.iter().map(|bits| bits.ty));
            }
        }
        _ => leaves.push(ty),
    }
}

impl Checker<'_, '_> {
    pub fn leaf_count(&self, ty: TypeId) -> u64 {
        leaf_count(&self.types, &self.classes, ty)
    }

    /// How many leaves `ty` has if the integer that holds bit-fields counts as one.
    pub fn packed_leaf_count(&self, ty: TypeId) -> u64 {
        match self.types.get(ty) {
            _ if self.leaf_count(ty) == 0 => 0,
            Type::Array(element, length) => {
                self.packed_leaf_count(element) * u64::from(length.unwrap_or(0))
            }
            Type::Struct(id) => {
                self.types[id].fields.iter().map(|field| self.packed_leaf_count(field.ty)).sum()
            }
            _ => self.leaf_count(ty),
        }
    }

    /// The types of the leaves of `ty`, in order.
    pub fn leaves(&mut self, ty: TypeId, span: Span) -> Checked<Vec<TypeId>> {
        self.require_complete(ty, span)?;
        self.require_sized(ty, span, "be built or taken apart")?;
        self.require_flat_size(self.leaf_count(ty), span)?;
        self.visit_scalars(self.leaf_count(ty), span)?;
        if self.types.has_error(ty) {
            return self.follow_on_error();
        }
        let mut leaves = Vec::new();
        push_leaves(&self.types, &self.classes, ty, &mut leaves);
        Ok(leaves)
    }

    pub fn require_flat_size(&mut self, count: u64, span: Span) -> Checked<()> {
        if count <= limits::FLAT_SCALARS {
            return Ok(());
        }
        self.too_large(span, "this", limits::FLAT_SCALARS, "scalars in an initializer or cast")
    }
}
