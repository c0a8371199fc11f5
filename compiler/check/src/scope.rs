//! Scopes, and what the names in them stand for.

use std::iter;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use hlslc_ast::Ident;
use hlslc_hir::{ExprId, GlobalId, LocalId, Number, StructId, TypeId};
use hlslc_source::{Diagnostic, Span, Symbol};
use rustc_hash::FxHashMap;

use crate::builtin::Builtin;
use crate::call::OverloadSetId;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::template::TemplateId;
use crate::ty::Qualified;

/// Searching this many blocks is quicker than keeping a shortcut past them.
const SHALLOW_BLOCKS: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId, "scope");

impl ScopeId {
    /// The library's outermost scope, which surrounds the user's.
    pub const LIBRARY: ScopeId = ScopeId(0);
    pub const GLOBAL: ScopeId = ScopeId(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entity {
    Namespace(ScopeId),
    Type(Qualified),
    /// A class, alias or variable template.
    Template(TemplateId),
    Functions(OverloadSetId),
    Builtin(Builtin),
    Local(LocalId),
    Global(GlobalId),
    /// A field of a `cbuffer`, a `tbuffer` or `$Globals`.
    Uniform(GlobalId, FieldRef),
    /// A push constant or shader record that was declared as a plain struct.
    Contents(GlobalId),
    Field(StructId, FieldRef),
    /// An enumerator or a template's argument, with its type.
    Constant(Number, TypeId),
    String(ExprId),
    /// A name whose declaration failed.
    Poisoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldRef {
    pub index: u32,
    /// Which of the field's bit-fields it is.
    pub bit_field: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind<'a> {
    Namespace,
    Block,
    /// The parameters of a template, bound to the arguments of an instance.
    Bindings,
    Class(StructId),
    Enum,
    /// A namespace of the library, filled on demand.
    Library(&'a str),
    /// The methods that the library struct `owner` gives to the object type `this`, filled on demand.
    Methods {
        owner: &'a str,
        this: TypeId,
    },
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind<'a>,
    pub is_library: bool,
    /// Whether it lies in an instance of a template.
    pub is_instance: bool,
    /// The scopes whose names it shows too: used namespaces, a base class, an object's mixins.
    pub imports: Vec<ScopeId>,
    /// A bit for each name, modulo 64, so that most scopes are passed without hashing.
    filter: u64,
    /// How many blocks it lies in, itself included, up to the first scope that is no block.
    block_depth: u32,
}

#[derive(Clone)]
pub struct Scopes<'a> {
    scopes: PrimaryMap<ScopeId, Scope<'a>>,
    names: FxHashMap<(ScopeId, Symbol), (Entity, Span)>,
    /// For a name, the deep block where its last search began and the first scope that it could not pass.
    shortcuts: FxHashMap<Symbol, (ScopeId, ScopeId)>,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Scopes<'a> {
        let mut scopes = Scopes {
            scopes: PrimaryMap::new(),
            names: FxHashMap::default(),
            shortcuts: FxHashMap::default(),
        };
        let kind = ScopeKind::Library("");
        let root = Scope {
            parent: None,
            kind,
            is_library: true,
            is_instance: false,
            imports: Vec::new(),
            filter: 0,
            block_depth: 0,
        };
        scopes.scopes.push(root);
        scopes.add(ScopeId::LIBRARY, ScopeKind::Namespace);
        scopes[ScopeId::GLOBAL].is_library = false;
        scopes
    }

    pub fn add(&mut self, parent: ScopeId, kind: ScopeKind<'a>) -> ScopeId {
        let is_instance = self[parent].is_instance || kind == ScopeKind::Bindings;
        let is_library = self[parent].is_library;
        let block_depth = if kind == ScopeKind::Block { self[parent].block_depth + 1 } else { 0 };
        self.scopes.push(Scope {
            parent: Some(parent),
            kind,
            is_library,
            is_instance,
            imports: Vec::new(),
            filter: 0,
            block_depth,
        })
    }

    /// What `name` was declared as in `scope` itself, and where.
    #[inline]
    pub fn get(&self, scope: ScopeId, name: Symbol) -> Option<(Entity, Span)> {
        if self[scope].filter & filter_bit(name) == 0 {
            return None;
        }
        self.names.get(&(scope, name)).copied()
    }

    /// Declares `name`, in place of any earlier declaration.
    pub fn set(&mut self, scope: ScopeId, name: Ident, entity: Entity) {
        self[scope].filter |= filter_bit(name.symbol);
        self.shortcuts.remove(&name.symbol);
        self.names.insert((scope, name.symbol), (entity, name.span));
    }

    /// Passes the blocks from `start` outwards that cannot show `name`. With the shortcuts, the time to
    /// check nested blocks is not quadratic in their depth.
    #[cold]
    fn pass_blocks(&mut self, start: ScopeId, name: Symbol) -> ScopeId {
        let shortcut = self.shortcuts.get(&name).copied();
        let mut scope = start;
        while let Scope { kind: ScopeKind::Block, parent: Some(parent), imports, .. } = &self[scope]
            && imports.is_empty()
            && self.get(scope, name).is_none()
        {
            scope = shortcut.filter(|&(from, _)| from == scope).map_or(*parent, |(_, to)| to);
        }
        if scope != start {
            self.shortcuts.insert(name, (start, scope));
        }
        scope
    }

    /// `scope` and those around it, innermost first.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// Shows the names of `other` in `scope`. Imports are kept transitive, so no lookup recurses.
    pub fn import(&mut self, scope: ScopeId, other: ScopeId) {
        self.shortcuts.clear();
        for import in iter::once(other).chain(self[other].imports.clone()) {
            if import != scope && !self[scope].imports.contains(&import) {
                self[scope].imports.push(import);
            }
        }
    }
}

fn filter_bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
}

impl<'a> Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, id: ScopeId) -> &Scope<'a> {
        &self.scopes[id]
    }
}

impl IndexMut<ScopeId> for Scopes<'_> {
    fn index_mut(&mut self, id: ScopeId) -> &mut Self::Output {
        &mut self.scopes[id]
    }
}

impl<'a> Checker<'a, '_> {
    /// Declares `name` in the current scope, where it must be new.
    pub fn declare(&mut self, name: Ident, entity: Entity) -> Checked<()> {
        self.declare_in(self.frame.scope, name, entity)
    }

    pub fn declare_in(&mut self, scope: ScopeId, name: Ident, entity: Entity) -> Checked<()> {
        if name.symbol == self.unnamed {
            return Ok(());
        }
        match self.scopes.get(scope, name.symbol) {
            Some((earlier, span)) if !self.may_replace(earlier, entity) => {
                self.redefinition(name, span)
            }
            _ => {
                self.scopes.set(scope, name, entity);
                Ok(())
            }
        }
    }

    fn may_replace(&self, earlier: Entity, later: Entity) -> bool {
        match (earlier, later) {
            (Entity::Poisoned, _) | (_, Entity::Poisoned) => true,
            (Entity::Type(earlier), Entity::Type(later)) => self.types.same(earlier.ty, later.ty),
            // As in C++, a variable or function may hide a struct or enum of its own scope.
            (Entity::Type(earlier), _) => earlier.ty.numeric().is_none(),
            (Entity::Local(earlier), Entity::Local(later)) => {
                self.locals[earlier].outlives_loop || self.locals[later].outlives_loop
            }
            _ => earlier == later && !matches!(later, Entity::Constant(..)),
        }
    }

    pub fn redefinition<T>(&mut self, name: Ident, earlier: Span) -> Checked<T> {
        let message = format!("redefinition of `{}`", self.name(name.symbol));
        self.report(
            Diagnostic::new(&codes::REDEFINITION, name.span, message)
                .label(earlier, "first defined here"),
        )
    }

    /// Silences the uses of a name whose declaration failed, unless it already means something here.
    pub fn poison(&mut self, name: Ident) {
        if self.scopes.get(self.frame.scope, name.symbol).is_none() {
            self.scopes.set(self.frame.scope, name, Entity::Poisoned);
        }
    }

    /// What `name` means where the checker stands.
    pub fn lookup(&mut self, name: Symbol) -> Option<Entity> {
        self.lookup_from(self.frame.scope, name)
    }

    pub fn lookup_from(&mut self, mut scope: ScopeId, name: Symbol) -> Option<Entity> {
        if self.scopes[scope].block_depth > SHALLOW_BLOCKS {
            scope = self.scopes.pass_blocks(scope, name);
        }
        loop {
            if let Some(entity) = self.lookup_in(scope, name) {
                return Some(entity);
            }
            scope = self.scopes[scope].parent?;
        }
    }

    /// What `name` means as a member of `scope`.
    #[inline]
    pub fn lookup_in(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        let own = self.lookup_own(scope, name);
        if self.scopes[scope].imports.is_empty() {
            own
        } else {
            self.lookup_imported(scope, name, own)
        }
    }

    /// A class's members hide its base's, but the functions of namespaces and mixins overload each other.
    fn lookup_imported(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        mut found: Option<Entity>,
    ) -> Option<Entity> {
        let hides = matches!(self.scopes[scope].kind, ScopeKind::Class(_));
        for index in 0..self.scopes[scope].imports.len() {
            if found.is_some_and(|entity| hides || !matches!(entity, Entity::Functions(_))) {
                break;
            }
            found = match (found, self.lookup_own(self.scopes[scope].imports[index], name)) {
                (Some(Entity::Functions(a)), Some(Entity::Functions(b))) => {
                    Some(Entity::Functions(self.merge_overloads(a, b)))
                }
                (found, imported) => found.or(imported),
            };
        }
        found
    }

    #[inline]
    fn lookup_own(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        if let Some((entity, _)) = self.scopes.get(scope, name) {
            return Some(entity);
        }
        match self.scopes[scope].kind {
            ScopeKind::Library(owner) | ScopeKind::Methods { owner, .. } => {
                self.load(scope, owner, name)
            }
            _ => None,
        }
    }

    /// The nearest scope around the current one that is not a class or a template's bindings.
    pub fn enclosing_plain_scope(&self, scope: ScopeId) -> ScopeId {
        let is_plain = |&scope: &ScopeId| {
            !matches!(self.scopes[scope].kind, ScopeKind::Class(_) | ScopeKind::Bindings)
        };
        self.scopes.chain(scope).find(is_plain).unwrap_or(ScopeId::GLOBAL)
    }

    /// Every name that a lookup in `scope` could find, in no particular order.
    pub fn visible_names(&self, scope: ScopeId, with_parents: bool) -> Vec<&str> {
        let chain = self.scopes.chain(scope).take(if with_parents { usize::MAX } else { 1 });
        let scopes: Vec<ScopeId> = chain
            .flat_map(|scope| iter::once(scope).chain(self.scopes[scope].imports.iter().copied()))
            .collect();
        let declared = self.scopes.names.keys().filter(|(scope, _)| scopes.contains(scope));
        let is_owner = |wanted: &str| {
            scopes.iter().any(|&scope| {
                matches!(self.scopes[scope].kind,
                    ScopeKind::Library(owner) | ScopeKind::Methods { owner, .. } if owner == wanted)
            })
        };
        let library = hlslc_stdlib::entries().filter(|(owner, ..)| is_owner(owner));
        declared.map(|&(_, name)| self.name(name)).chain(library.map(|(_, name, _)| name)).collect()
    }
}
