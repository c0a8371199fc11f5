//! Whether a struct lies the same under two rules, so that one description serves both.

use hlslc_hir::{self as hir, StructId, TypeId, Types};
use hlslc_layout::{Layouts, Rule};
use rustc_hash::FxHashMap;

pub(crate) struct Agreements<'a> {
    types: &'a Types,
    layouts: &'a Layouts,
    known: FxHashMap<(StructId, Rule, Rule), bool>,
}

impl<'a> Agreements<'a> {
    pub(crate) fn new(types: &'a Types, layouts: &'a Layouts) -> Self {
        Agreements { types, layouts, known: FxHashMap::default() }
    }

    /// Whether every part of `ty` has the same place and size under both rules.
    fn agrees(&mut self, ty: TypeId, a: Rule, b: Rule) -> bool {
        match self.types.get(ty) {
            hir::Type::Numeric(numeric) => {
                self.layouts.matrix(numeric, a) == self.layouts.matrix(numeric, b)
            }
            hir::Type::Array(element, _) => {
                let stride = |rule| self.layouts.array_stride(self.types, element, rule);
                stride(a) == stride(b) && self.agrees(element, a, b)
            }
            hir::Type::Struct(id) => self.of_struct(id, a, b),
            _ => true,
        }
    }

    pub(crate) fn of_struct(&mut self, id: StructId, a: Rule, b: Rule) -> bool {
        if a == b {
            return true;
        }
        if let Some(&known) = self.known.get(&(id, a, b)) {
            return known;
        }
        let [first, second] = [a, b].map(|rule| self.layouts.of_struct(self.types, id, rule));
        let agrees = (first.layout.size, &first.offsets) == (second.layout.size, &second.offsets)
            && self.types[id].fields.iter().all(|field| self.agrees(field.ty, a, b));
        self.known.insert((id, a, b), agrees);
        agrees
    }
}
