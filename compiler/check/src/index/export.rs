//! Turns the checker's tables into an [`Index`], which borrows nothing.

use cranelift_entity::SecondaryMap;
use hlslc_ast::Ident;
use hlslc_hir::{Number, Placement};
use rustc_hash::FxHashMap;

use super::{Index, Meaning, Scope};
use crate::checker::Checker;
use crate::scope::{Entity, ScopeId, ScopeKind};

impl Checker<'_, '_> {
    /// `placements` are those of the unit before it was sketched.
    pub fn into_index(mut self, placements: Vec<Placement>) -> Index {
        let (scopes, values) = (self.exported_scopes(), self.values());
        let functions = self.functions.iter().flat_map(|(id, state)| {
            let written = [Some(state.declaration), state.definition].into_iter().flatten();
            written.map(move |(decl, _)| (decl.name.name, Meaning::Function(Some(id))))
        });
        let locals = self.program.locals.iter().filter(|&(id, _)| !self.locals[id].is_this);
        let locals =
            locals.map(|(id, it)| (Ident { symbol: it.name, span: it.span }, Meaning::Local(id)));
        // A `cbuffer` has its name in no scope.
        let blocks = self
            .program
            .globals
            .iter()
            .filter(|&(id, _)| Some(id) != self.loose_uniforms && self.is_block(id));
        let blocks =
            blocks.map(|(id, it)| (Ident { symbol: it.name, span: it.span }, Meaning::Global(id)));
        let is_new =
            |it: &&(Ident, Meaning)| !matches!(it.1, Meaning::Local(_) | Meaning::Function(_));
        let others = scopes.values().flat_map(|scope| &scope.names).filter(is_new).copied();
        let mut declared = Vec::from_iter(functions.chain(locals).chain(blocks).chain(others));
        declared.retain(|(name, _)| {
            name.symbol != self.unnamed && !name.span.is_none() && !self.library.holds(name.span)
        });
        for (name, meaning) in declared {
            self.add_occurrence(name, name.span, meaning);
        }
        let notes = std::mem::take(self.notes());
        Index { notes, types: self.types, program: self.program, scopes, placements, values }
    }

    fn exported_scopes(&self) -> SecondaryMap<ScopeId, Scope> {
        let mut scopes = SecondaryMap::<ScopeId, Scope>::new();
        for id in self.scopes.ids().rev() {
            let kind = self.scopes.kind(id);
            scopes[id] = Scope {
                parent: self.scopes.parent(id),
                shown: self.scopes.shown_in(id).skip(1).collect(),
                library_owner: kind.library_owner().map(str::to_owned),
                is_unordered: matches!(kind, ScopeKind::Class(_)),
                names: Vec::new(),
            };
        }
        for (scope, name, entity) in self.scopes.named_declarations() {
            if self.templates.packs.written_name(name.symbol) != name.symbol {
                continue;
            }
            let names = &mut scopes[scope].names;
            let Entity::Functions(set) = entity else {
                names.push((name, self.meaning_of(entity)));
                continue;
            };
            let overloads =
                self.overloads.callables(set).iter().map(|&it| self.callable_meaning(it));
            names.extend(overloads.map(|(span, meaning)| (Ident { span, ..name }, meaning)));
        }
        scopes
    }

    /// A constant in a template is left out, unless all instances agree on it.
    fn values(&self) -> FxHashMap<Ident, Vec<Number>> {
        let globals = self.program.globals.iter().map(|(id, it)| {
            (Ident { symbol: it.name, span: it.span }, self.constants.of_global(id))
        });
        let locals = self.program.locals.iter().map(|(id, it)| {
            (Ident { symbol: it.name, span: it.span }, self.constants.of_local(id))
        });
        let mut values = FxHashMap::default();
        for (name, value) in globals.chain(locals).filter_map(|(name, it)| Some((name, it?))) {
            let known = values.entry(name).or_insert(Some(value));
            *known = known.filter(|known| *known == value);
        }
        values.into_iter().filter_map(|(name, value)| Some((name, value?.to_vec()))).collect()
    }
}
