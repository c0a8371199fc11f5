//! The names that can be written at a place in a document.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;
use hlslc_ast::Ident;
use hlslc_check::index::{BUILTINS, Kind, Meaning, ScopeId};
use hlslc_source::{FileId, Span};
use hlslc_stdlib::Entry;

use super::{Model, Signature, View};

/// A name in view.
#[derive(Clone)]
pub enum Found {
    Declared(Ident, Meaning),
    /// With the scope that it would be loaded into.
    Library(&'static str, Entry, Option<ScopeId>),
    /// With its line of documentation.
    BuiltIn(&'static str, &'static str),
}

/// What has members.
#[derive(Clone)]
pub enum Owner {
    Scope(ScopeId),
    /// A namespace of the library that the unit has not needed.
    Library(String),
    /// `hlsl`, which shows the library's global names behind any that the shader declares there.
    Standard(Option<ScopeId>),
}

impl Model {
    pub fn name_of<'m>(&'m self, found: &Found) -> &'m str {
        match *found {
            Found::Declared(name, _) => self.name(name.symbol),
            Found::Library(name, ..) | Found::BuiltIn(name, _) => name,
        }
    }

    pub fn signatures_of(&self, found: &Found) -> Vec<Signature> {
        match found {
            Found::Declared(name, Meaning::Function(_) | Meaning::Macro | Meaning::Unknown) => {
                let is_callable =
                    |kind| matches!(kind, Kind::Function | Kind::Method | Kind::Macro);
                let declaration = self.declaration(*name).filter(|it| is_callable(it.kind));
                declaration.and_then(|_| self.signature(*name)).into_iter().collect()
            }
            Found::Library(name, entry, scope) => {
                self.library_signatures(name, entry.range.clone(), *scope)
            }
            Found::Declared(..) | Found::BuiltIn(..) => Vec::new(),
        }
    }

    /// Its own first, and then those of its bases and of the namespaces that it uses.
    pub fn members_of(&self, owner: &Owner) -> Vec<Found> {
        let scope = match *owner {
            Owner::Scope(scope) => scope,
            Owner::Library(ref name) => return library_members(name, None).collect(),
            Owner::Standard(own) => {
                let own = own.into_iter().flat_map(|it| self.members_of(&Owner::Scope(it)));
                return own.chain(library_members("", None)).collect();
            }
        };
        let mut found = Vec::new();
        for &id in [scope].iter().chain(&self.index.scopes[scope].shown) {
            let scope = &self.index.scopes[id];
            if let Some(owner) = &scope.library_owner {
                found.extend(library_members(owner, Some(id)));
                continue;
            }
            // The checker also declares each word of a statement that it has skipped.
            let is_real = |name: Ident| {
                self.declaration(name).is_some() || name.span.library_offsets().is_some()
            };
            let names = scope.names.iter().filter(|(name, _)| is_real(*name));
            found.extend(names.map(|&(name, meaning)| Found::Declared(name, meaning)));
        }
        found
    }

    /// What `found::` leads into. `qualifier` is what has led to `found`.
    pub fn owner_named(&self, found: &Found, qualifier: Option<&Owner>) -> Option<Owner> {
        match *found {
            Found::Declared(_, Meaning::Namespace(scope) | Meaning::Type(_, Some(scope))) => {
                Some(Owner::Scope(scope))
            }
            Found::Declared(name, Meaning::Template) => self.struct_scope(name).map(Owner::Scope),
            Found::Library(name, ..) => {
                Some(Owner::Library(match qualifier.map(Owner::library_name) {
                    Some(outer) if !outer.is_empty() => format!("{outer}::{name}"),
                    _ => name.to_owned(),
                }))
            }
            _ => None,
        }
    }

    /// The scope of the struct or namespace that declares `name`.
    fn struct_scope(&self, name: Ident) -> Option<ScopeId> {
        let mut own = self.index.notes.occurrences.iter().filter(|it| it.declared() == name);
        own.find_map(|it| match it.meaning {
            Meaning::Namespace(scope) | Meaning::Type(_, Some(scope)) => Some(scope),
            _ => None,
        })
    }
}

impl Owner {
    fn library_name(&self) -> &str {
        match self {
            Owner::Library(name) => name,
            Owner::Scope(_) | Owner::Standard(_) => "",
        }
    }
}

fn library_members(owner: &str, scope: Option<ScopeId>) -> impl Iterator<Item = Found> {
    let entries = hlslc_stdlib::entries().filter(move |it| it.0 == owner && it.1 != "hlslc");
    let built_in = BUILTINS.iter().filter(move |it| it.1 == owner);
    entries
        .map(move |(_, name, entry)| Found::Library(name, entry, scope))
        .chain(built_in.map(|&(_, _, name, documentation)| Found::BuiltIn(name, documentation)))
}

impl View<'_> {
    /// The names of each scope around `offset`, from the innermost outwards, and then the macros.
    /// `anchor` is a place near it that lies in the same scope even if a closing brace is missing.
    pub fn visible_at(&self, offset: usize, anchor: usize) -> Vec<Vec<Found>> {
        let (model, limits) = (self.model, self.read_before(offset));
        let precedes = |span: Span| {
            model.sources.resolve(span).is_some_and(|it| it.range.start < limits[it.file])
        };
        let chain =
            std::iter::successors(Some(self.scope_at(anchor)), |&it| model.index.scopes[it].parent);
        let mut levels = Vec::from_iter(chain.map(|scope| {
            let mut found = model.members_of(&Owner::Scope(scope));
            if !model.index.scopes[scope].is_unordered {
                found.retain(|it| !matches!(it, Found::Declared(name, _) if !precedes(name.span)));
            }
            found
        }));
        let macros =
            model.preprocessed.log.definitions.iter().rev().filter(|it| precedes(it.name.span));
        levels.push(macros.map(|it| Found::Declared(it.name, Meaning::Macro)).collect());
        levels
    }

    /// Whether `offset` lies in the body of a function.
    pub fn is_among_statements(&self, offset: usize) -> bool {
        self.blocks_around(offset).next().is_some()
    }

    fn blocks_around(
        &self,
        offset: usize,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, ScopeId)> {
        let blocks = self.model.index.notes.blocks.iter();
        blocks.filter_map(move |&(span, scope)| {
            Some((self.site(span).filter(|it| it.contains(&offset))?, scope))
        })
    }

    fn scope_at(&self, offset: usize) -> ScopeId {
        let containers = self.declarations().filter(|(name, declaration)| {
            name.end <= offset && matches!(declaration.kind, Kind::Struct | Kind::Namespace)
        });
        let containers = containers.filter_map(|(_, declaration)| {
            let range =
                self.site(self.model.extent(declaration)).filter(|it| it.contains(&offset))?;
            Some((range, self.model.struct_scope(self.first_declaration(declaration.name))?))
        });
        let around = containers.chain(self.blocks_around(offset));
        around
            .max_by_key(|(range, _)| (range.start, Reverse(range.end)))
            .map_or(ScopeId::GLOBAL, |it| it.1)
    }

    /// A namespace that is opened again has its scope from its first declaration.
    fn first_declaration(&self, name: Ident) -> Ident {
        let mut occurrences = self.model.index.notes.occurrences.iter();
        let is_namespace =
            self.model.declaration(name).is_some_and(|it| it.kind == Kind::Namespace);
        occurrences.find(|it| is_namespace && it.name == name).map_or(name, |it| it.declared())
    }

    /// For each file, the offset up to which the compiler has read it when it comes to `offset`.
    fn read_before(&self, offset: usize) -> SecondaryMap<FileId, usize> {
        let sources = &self.model.sources;
        let order =
            |file: FileId, offset| sources.reading_order(sources.file(file).span(offset..offset));
        let mut limits = SecondaryMap::with_default(usize::MAX);
        let Some((root, here)) = self.files.first().and_then(|&file| order(file, offset)) else {
            return limits;
        };
        for (file, _) in sources.files() {
            let Some((_, mut trail)) = order(file, 0).filter(|it| it.0 == root) else { continue };
            trail.pop();
            limits[file] = match here.strip_prefix(&trail[..]) {
                Some(&[offset, ..]) => offset,
                _ if trail < here => usize::MAX,
                _ => 0,
            };
        }
        limits
    }
}
