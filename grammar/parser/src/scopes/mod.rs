//! Which names are types, templates and namespaces, and where.
//!
//! A scope lasts for the whole parse, so that a namespace, or a method whose body was put off, is
//! entered again just by making it `current`. Most names are only ever values; [`Words`] knows
//! which, and those are never looked up.

mod library;

use cranelift_entity::entity_impl;
use hlslc_ast::Path;
use hlslc_source::{SharedMap, Symbol, Symbols};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::NameKind;
use crate::words::{Class, Words};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId);

/// The outermost scope.
pub const GLOBAL: ScopeId = ScopeId(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Namespace,
    Struct,
    /// A template's parameters.
    Template,
    /// A function's parameters.
    Function,
    /// What a `for` declares.
    For,
    Block,
}

/// What a name stands for. A type's scope holds its members, if they can be known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Value,
    ValueTemplate,
    Type(Option<ScopeId>),
    TypeTemplate(Option<ScopeId>),
    Namespace(ScopeId),
}

impl Meaning {
    pub fn scope(self) -> Option<ScopeId> {
        match self {
            Meaning::Value | Meaning::ValueTemplate => None,
            Meaning::Type(scope) | Meaning::TypeTemplate(scope) => scope,
            Meaning::Namespace(scope) => Some(scope),
        }
    }

    fn is_value(self) -> bool {
        matches!(self, Meaning::Value | Meaning::ValueTemplate)
    }
}

/// Which meanings a lookup sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    /// A value hides a type of its own scope.
    Anything,
    /// As before `::` and after `struct`.
    TypeOrNamespace,
}

#[derive(Clone)]
struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// Scopes whose names are visible as if they were its own: bases and used namespaces. The scope
    /// that a struct's name leads to has only these, one for its definition and each
    /// specialization.
    uses: SmallVec<[ScopeId; 2]>,
    /// The last search that looked here, since `uses` can form cycles.
    visited_by: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    value: Option<Meaning>,
    other: Option<Meaning>,
}

pub struct Scopes<'p, 'a> {
    pub words: &'p mut Words<'a>,
    pub symbols: &'p mut Symbols,
    pub current: ScopeId,
    /// Whether a later token declares each of these contextual keywords, once that has been asked.
    pub declared_later: SmallVec<[(Symbol, bool); 4]>,
    table: &'p mut ScopeTable,
}

/// All scopes of a unit, with what they declare.
#[derive(Clone)]
pub struct ScopeTable {
    scopes: SharedMap<ScopeId, Scope>,
    entries: FxHashMap<(ScopeId, Symbol), Entry>,
    /// The namespaces that the library has too, with their paths there.
    library_paths: FxHashMap<ScopeId, String>,
    /// Whether a name of a library namespace may be meant where it stands alone.
    sees_library_namespace: bool,
    searches: u32,
}

impl Default for ScopeTable {
    fn default() -> ScopeTable {
        let kind = ScopeKind::Namespace;
        let global = Scope { kind, parent: None, uses: SmallVec::new(), visited_by: 0 };
        let mut scopes = SharedMap::new();
        scopes.push(global);
        ScopeTable {
            scopes,
            entries: FxHashMap::default(),
            library_paths: FxHashMap::default(),
            sees_library_namespace: false,
            searches: 0,
        }
    }
}

impl ScopeTable {
    pub fn share(&mut self) {
        self.scopes.share();
    }
}

impl<'p, 'a> Scopes<'p, 'a> {
    pub fn new(
        words: &'p mut Words<'a>,
        table: &'p mut ScopeTable,
        symbols: &'p mut Symbols,
    ) -> Scopes<'p, 'a> {
        Scopes { words, symbols, current: GLOBAL, declared_later: SmallVec::new(), table }
    }

    #[inline]
    pub fn class(&mut self, word: Symbol) -> Class {
        self.words.class(word, self.symbols)
    }

    pub fn kind(&self, scope: ScopeId) -> ScopeKind {
        self.table.scopes[scope].kind
    }

    pub fn create(&mut self, kind: ScopeKind, parent: Option<ScopeId>) -> ScopeId {
        self.table.scopes.push(Scope { kind, parent, uses: SmallVec::new(), visited_by: 0 })
    }

    pub fn push(&mut self, kind: ScopeKind) {
        self.current = self.create(kind, Some(self.current));
    }

    pub fn pop(&mut self) {
        self.current = self.table.scopes[self.current].parent.unwrap_or(GLOBAL);
    }

    /// Enters a scope for what follows the declared name `path`, which sees the names of its owner.
    pub fn open_signature(&mut self, path: &Path<'_>) {
        let owner = self.owner(path);
        self.push(ScopeKind::Function);
        if let Some(owner) = owner {
            self.add_owner(self.current, owner);
        }
    }

    /// Leaves the scopes of the parameters of a declaration.
    pub fn end_declaration(&mut self) {
        self.current =
            self.enclosing(|kind| !matches!(kind, ScopeKind::Template | ScopeKind::Function));
    }

    /// The innermost open scope whose kind is wanted.
    pub fn enclosing(&self, is_wanted: impl Fn(ScopeKind) -> bool) -> ScopeId {
        self.outwards(self.current).find(|&scope| is_wanted(self.kind(scope))).unwrap_or(GLOBAL)
    }

    pub fn is_in_template(&self) -> bool {
        self.enclosing(|kind| kind == ScopeKind::Template) != GLOBAL
    }

    fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.table.scopes[scope].parent)
    }

    /// Makes the names of `used` visible in `scope`.
    pub fn add_use(&mut self, scope: ScopeId, used: ScopeId) {
        self.table.sees_library_namespace |= self.table.library_paths.contains_key(&used);
        self.table.scopes[scope].uses.push(used);
    }

    /// Makes visible in `scope` what a member of `owner` sees, for a definition out of line.
    pub fn add_owner(&mut self, scope: ScopeId, owner: ScopeId) {
        let around =
            self.outwards(owner).filter(|&it| it != GLOBAL && self.kind(it) != ScopeKind::Template);
        for used in around.collect::<Vec<_>>() {
            self.add_use(scope, used);
        }
    }

    /// Declares `name` in the current scope. Directly after `template <...>` it declares a
    /// template, in the scope around.
    pub fn declare(&mut self, name: Symbol, meaning: Meaning) {
        let meaning = match meaning {
            _ if self.kind(self.current) != ScopeKind::Template => meaning,
            Meaning::Value => Meaning::ValueTemplate,
            Meaning::Type(scope) => Meaning::TypeTemplate(scope),
            other => other,
        };
        self.declare_in(self.enclosing(|kind| kind != ScopeKind::Template), name, meaning);
    }

    pub fn declare_in(&mut self, scope: ScopeId, name: Symbol, meaning: Meaning) {
        let hides_nothing = meaning == Meaning::Value && self.is_only_a_value(name);
        let kind = self.kind(scope);
        let word = &mut self.words.table[name];
        word.is_declared = true;
        word.is_type_or_template |= meaning != Meaning::Value;
        word.is_member_template |= meaning == Meaning::ValueTemplate && kind == ScopeKind::Struct;
        if hides_nothing && self.is_read_at_once(scope) {
            return;
        }
        let entry = self.table.entries.entry((scope, name)).or_default();
        if !meaning.is_value() {
            entry.other = Some(meaning);
        } else if entry.value != Some(Meaning::ValueTemplate) {
            entry.value = Some(meaning);
        }
    }

    /// Whether nothing is declared around `scope` before it ends for good. Whatever takes one of its
    /// names meanwhile then lies in front of it. That is not so for a method's parameters.
    fn is_read_at_once(&self, scope: ScopeId) -> bool {
        let Scope { kind, parent, .. } = self.table.scopes[scope];
        match kind {
            ScopeKind::Block | ScopeKind::For => true,
            ScopeKind::Function => parent.is_some_and(|it| self.kind(it) == ScopeKind::Namespace),
            _ => false,
        }
    }

    /// The namespace `name` of the current scope, which is made if it is new, ready to be entered.
    pub fn namespace(&mut self, name: Symbol) -> ScopeId {
        if let Some(Meaning::Namespace(scope)) = self.own(self.current, name, Want::TypeOrNamespace)
        {
            self.table.sees_library_namespace |= self.table.library_paths.contains_key(&scope);
            return scope;
        }
        let scope = self.create(ScopeKind::Namespace, Some(self.current));
        self.declare_in(self.current, name, Meaning::Namespace(scope));
        scope
    }

    /// What `name` means where it stands alone.
    #[inline]
    pub fn lookup(&mut self, name: Symbol, want: Want) -> Option<Meaning> {
        let (predeclared, word) = (self.predeclared(name), self.words.table[name]);
        match predeclared {
            _ if self.table.sees_library_namespace => self.search(name, want),
            None | Some(NameKind::Value) if !word.is_type_or_template => {
                let is_known = word.is_declared || predeclared.is_some();
                (is_known && want == Want::Anything).then_some(Meaning::Value)
            }
            Some(NameKind::Type) if !word.is_declared => Some(Meaning::Type(None)),
            _ => self.search(name, want),
        }
    }

    /// The same for the few names that depend on the scope.
    #[inline(never)]
    fn search(&mut self, name: Symbol, want: Want) -> Option<Meaning> {
        let is_declared = self.words.table[name].is_declared;
        if !is_declared && !self.table.sees_library_namespace {
            return self.in_library(GLOBAL, name, want);
        }
        let mut scope = Some(self.current);
        while let Some(here) = scope {
            if let Some(meaning) = self.lookup_in(here, name, want) {
                return Some(meaning);
            }
            scope = self.table.scopes[here].parent;
        }
        (is_declared && want == Want::Anything && !self.is_new_type(name)).then_some(Meaning::Value)
    }

    /// What `scope::name` means.
    pub fn lookup_in(&mut self, scope: ScopeId, name: Symbol, want: Want) -> Option<Meaning> {
        if self.table.scopes[scope].uses.is_empty() {
            return self.own(scope, name, want);
        }
        self.table.searches += 1;
        // Scopes, each with the index of the next of its uses to search.
        let mut path: SmallVec<[(ScopeId, usize); 8]> = SmallVec::from_slice(&[(scope, 0)]);
        while let Some((here, next)) = path.pop() {
            if next == 0 {
                if std::mem::replace(&mut self.table.scopes[here].visited_by, self.table.searches)
                    == self.table.searches
                {
                    continue;
                }
                if let Some(meaning) = self.own(here, name, want) {
                    return Some(meaning);
                }
            }
            if let Some(&used) = self.table.scopes[here].uses.get(next) {
                path.extend([(here, next + 1), (used, 0)]);
            }
        }
        None
    }

    /// What a whole path means.
    pub fn resolve(&mut self, path: &Path<'_>, want: Want) -> Option<Meaning> {
        let name = path.name.symbol;
        let found = match path.is_qualified() {
            false => self.lookup(name, want),
            true => self.owner(path).and_then(|it| self.lookup_in(it, name, want)).or_else(|| {
                self.in_standard_namespace(path.qualifiers().last()?.name.symbol, name, want)
            }),
        };
        found.or_else(|| self.is_new_type(name).then_some(Meaning::Type(None)))
    }

    /// The scope that a path's qualifiers name.
    pub fn owner(&mut self, path: &Path<'_>) -> Option<ScopeId> {
        let mut scope = path.global.then_some(GLOBAL);
        for segment in path.qualifiers() {
            let meaning = match scope {
                Some(scope) => self.lookup_in(scope, segment.name.symbol, Want::TypeOrNamespace),
                None => self.lookup(segment.name.symbol, Want::TypeOrNamespace),
            };
            scope = Some(meaning?.scope()?);
        }
        scope
    }

    /// What `scope` itself declares `name` to be.
    pub fn own(&mut self, scope: ScopeId, name: Symbol, want: Want) -> Option<Meaning> {
        let entry = self.table.entries.get(&(scope, name)).copied().unwrap_or_default();
        let meaning = entry.value.filter(|_| want == Want::Anything).or(entry.other);
        match meaning {
            None if self.kind(scope) == ScopeKind::Namespace => self.in_library(scope, name, want),
            _ => meaning,
        }
    }

    #[inline]
    fn is_only_a_value(&mut self, name: Symbol) -> bool {
        matches!(self.predeclared(name), None | Some(NameKind::Value))
            && !self.words.table[name].is_type_or_template
            && !self.table.sees_library_namespace
    }
}
