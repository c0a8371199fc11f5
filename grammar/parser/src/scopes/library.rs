//! The names that the library declares, which enter the scopes only as they are looked up.

use hlslc_source::Symbol;

use super::{GLOBAL, Meaning, ScopeId, ScopeKind, Scopes, Want};
use crate::NameKind;
use crate::words::Class;

impl Scopes<'_, '_> {
    #[inline]
    pub(super) fn predeclared(&mut self, name: Symbol) -> Option<NameKind> {
        match self.class(name) {
            Class::Name(kind) => kind,
            Class::KeywordType => Some(NameKind::Type),
            _ => None,
        }
    }

    /// No lookup finds such a type, so that it hides nothing.
    pub fn is_new_type(&mut self, name: Symbol) -> bool {
        self.predeclared(name) == Some(NameKind::NewType)
    }

    #[inline]
    pub(super) fn in_library(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        want: Want,
    ) -> Option<Meaning> {
        let kind = if scope == GLOBAL {
            self.predeclared(name)
        } else {
            self.words
                .library
                .kind(Some(self.table.library_paths.get(&scope)?), self.symbols.name(name))
        };
        let meaning = match kind? {
            NameKind::Value => Meaning::Value,
            NameKind::FunctionTemplate => Meaning::ValueTemplate,
            NameKind::Type => Meaning::Type(None),
            NameKind::NewType => return None,
            NameKind::TypeTemplate => Meaning::TypeTemplate(None),
            NameKind::Namespace => self.open_library_namespace(scope, name),
        };
        Some(meaning).filter(|meaning| want == Want::Anything || !meaning.is_value())
    }

    #[cold]
    fn open_library_namespace(&mut self, parent: ScopeId, name: Symbol) -> Meaning {
        let text = self.symbols.name(name);
        let path = self
            .table
            .library_paths
            .get(&parent)
            .map_or_else(|| text.to_owned(), |outer| format!("{outer}::{text}"));
        let scope = self.create(ScopeKind::Namespace, Some(parent));
        self.table.library_paths.insert(scope, path);
        self.declare_in(parent, name, Meaning::Namespace(scope));
        Meaning::Namespace(scope)
    }

    /// Whether `name` is `hlsl`, which leads to the library unless the shader has declared it.
    pub fn is_standard_namespace(&self, name: Symbol) -> bool {
        self.symbols.name(name) == "hlsl"
    }

    /// What `owner::name` means if `owner` is `hlsl`, and the shader has not declared it there.
    #[cold]
    pub fn in_standard_namespace(
        &mut self,
        owner: Symbol,
        name: Symbol,
        want: Want,
    ) -> Option<Meaning> {
        match self.predeclared(name).filter(|_| self.is_standard_namespace(owner))? {
            NameKind::Namespace => self.own(GLOBAL, name, want),
            _ => self.in_library(GLOBAL, name, want),
        }
    }
}
