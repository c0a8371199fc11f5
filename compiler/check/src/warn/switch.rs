//! A `switch` whose labels do not match the values of its selector.

use hlslc_hir::{Enum, ExprId, Number, Scalar, Type, TypeId};
use hlslc_source::Span;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::checker::Checker;
use crate::codes;

/// How many missing enumerators a message names.
const SHOWN: usize = 3;

impl Checker<'_, '_> {
    /// `selector` has the type that it was written with, and the `labels` have `scalar`. `None` is
    /// `default`.
    pub fn warn_of_labels(
        &mut self,
        selector: ExprId,
        scalar: Scalar,
        labels: &IndexMap<Option<Number>, Span, FxBuildHasher>,
    ) {
        let (ty, span) = (self.type_of(selector), self.span_of(selector));
        let is_handled = |value: Number| {
            labels.contains_key(&None) || labels.contains_key(&Some(value.convert(scalar)))
        };
        if ty == TypeId::BOOL {
            self.warn(&codes::SWITCH_ON_BOOL, span, "this `switch` selects on a `bool`");
        }
        if let Some(value) = self.number_of(selector) {
            if !is_handled(value) && !self.scopes.is_instance(self.frame.scope) {
                self.warn(&codes::SWITCH, span, format!("no `case` has the value {value}"));
            }
            return;
        }
        let Type::Enum(id) = self.types.get(ty) else { return };
        let Enum { name, enumerators, .. } = self.types[id].clone();
        let values: FxHashSet<Number> = enumerators.iter().map(|it| it.1.convert(scalar)).collect();
        for (label, &span) in labels {
            if let Some(label) = label.filter(|label| !values.contains(label)) {
                self.warn(&codes::SWITCH, span, format!("{label} is no value of `{name}`"));
            }
        }
        let missing = Vec::from_iter(enumerators.iter().filter(|it| !is_handled(it.1)));
        if !missing.is_empty() {
            let mut names = Vec::from_iter(
                missing.iter().take(SHOWN).map(|it| format!("`{}`", self.name(it.0))),
            );
            names.extend(
                (missing.len() > SHOWN).then(|| format!("and {} more", missing.len() - SHOWN)),
            );
            let message =
                format!("this `switch` has no `default`, and no `case` for {}", names.join(", "));
            self.warn(&codes::SWITCH, span, message);
        }
    }
}
