//! Scopes, and what the names in them stand for.

use std::collections::BTreeSet;
use std::iter;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use hlslc_ast::Ident;
use hlslc_hir::{ExprId, GlobalId, LocalId, Number, StructId, TypeId};
use hlslc_source::{Span, Symbol};
use rustc_hash::FxHashMap;

use crate::builtin::Builtin;
use crate::call::OverloadSetId;
use crate::template::TemplateId;
use crate::ty::Qualified;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// A name that `using namespace` gives two meanings, the second from this namespace.
    Ambiguous(ScopeId),
    /// A name whose declaration failed.
    Poisoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldRef {
    pub index: u32,
    /// Which of the field's bit-fields it is.
    pub bit_field: Option<u32>,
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
    /// The scopes whose names are its members too: inline namespaces, a base class, an object's mixins.
    pub imports: Vec<ScopeId>,
    /// Its `using namespace` directives, with those of the namespaces that they name.
    pub directives: Vec<Directive>,
    /// When its code was written, if that is checked later, as a template's is.
    pub horizon: Moment,
    /// A bit for each name, modulo 64, so that most scopes are passed without hashing.
    filter: u64,
    /// How many blocks it lies in, itself included, up to the first scope that is no block.
    pub block_depth: u32,
}

/// A `using namespace` directive.
#[derive(Clone, Copy)]
pub struct Directive {
    pub namespace: ScopeId,
    /// The nearest namespace around both it and the directive. Its names seem to be declared there.
    pub meets: ScopeId,
    pub since: Moment,
}

/// A place in the order of declarations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

impl Moment {
    pub const END: Moment = Moment(u32::MAX);
}

#[derive(Clone)]
pub struct Scopes<'a> {
    scopes: PrimaryMap<ScopeId, Scope<'a>>,
    names: FxHashMap<(ScopeId, Symbol), (Entity, Span, Moment)>,
    /// For a name, the deep block where its last search began and the first scope that it could not pass.
    shortcuts: FxHashMap<Symbol, (ScopeId, ScopeId)>,
    /// For a namespace, the scopes that have a directive for it.
    users: FxHashMap<ScopeId, BTreeSet<ScopeId>>,
    /// The structs and enums that a variable or a function of their own scope has replaced in `names`.
    pub hidden: FxHashMap<(ScopeId, Symbol), Entity>,
    now: Moment,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Scopes<'a> {
        let mut scopes = Scopes {
            scopes: PrimaryMap::new(),
            names: FxHashMap::default(),
            shortcuts: FxHashMap::default(),
            users: FxHashMap::default(),
            hidden: FxHashMap::default(),
            now: Moment(0),
        };
        let kind = ScopeKind::Library("");
        let root = Scope {
            parent: None,
            kind,
            is_library: true,
            is_instance: false,
            imports: Vec::new(),
            directives: Vec::new(),
            horizon: Moment::END,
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
            directives: Vec::new(),
            horizon: self[parent].horizon,
            filter: 0,
            block_depth,
        })
    }

    /// Adds a scope for code that was written at `horizon`.
    pub fn add_at(&mut self, parent: ScopeId, kind: ScopeKind<'a>, horizon: Moment) -> ScopeId {
        let scope = self.add(parent, kind);
        self[scope].horizon = horizon;
        scope
    }

    /// Puts the scope of a struct into the `bindings` of its definition.
    pub fn move_into(&mut self, scope: ScopeId, bindings: ScopeId) {
        self[scope].parent = Some(bindings);
        self[scope].horizon = self[bindings].horizon;
    }

    /// What `name` was declared as in `scope` itself, and where.
    #[inline]
    pub fn get(&self, scope: ScopeId, name: Symbol) -> Option<(Entity, Span)> {
        if self[scope].filter & filter_bit(name) == 0 {
            return None;
        }
        self.names.get(&(scope, name)).map(|&(entity, span, _)| (entity, span))
    }

    /// Declares `name`, in place of any earlier declaration.
    pub fn set(&mut self, scope: ScopeId, name: Ident, entity: Entity) {
        self[scope].filter |= filter_bit(name.symbol);
        self.shortcuts.remove(&name.symbol);
        let declared = self.tick();
        self.names.insert((scope, name.symbol), (entity, name.span, declared));
    }

    /// The moment of a new declaration.
    pub fn tick(&mut self) -> Moment {
        self.now.0 += 1;
        self.now
    }

    /// The horizon of code that stands here in `scope`: it sees what is declared no later.
    pub fn horizon_in(&self, scope: ScopeId) -> Moment {
        self.now.min(self[scope].horizon)
    }

    /// Whether code that was written at `horizon` must not see `name` in `scope`. Global functions
    /// are always seen, since it depends on the arguments which of them a call may choose.
    #[inline]
    pub fn is_beyond(&self, horizon: Moment, scope: ScopeId, name: Symbol) -> bool {
        horizon != Moment::END
            && self[scope].kind == ScopeKind::Namespace
            && self.names.get(&(scope, name)).is_some_and(|&(entity, _, declared)| {
                declared > horizon
                    && !(scope == ScopeId::GLOBAL && matches!(entity, Entity::Functions(_)))
            })
    }

    /// Passes the blocks from `start` outwards that cannot show `name`. With the shortcuts, the time to
    /// check nested blocks is not quadratic in their depth.
    #[cold]
    pub fn pass_blocks(&mut self, start: ScopeId, name: Symbol) -> ScopeId {
        let shortcut = self.shortcuts.get(&name).copied();
        let mut scope = start;
        while let block @ Scope { kind: ScopeKind::Block, parent: Some(parent), .. } = &self[scope]
            && block.imports.is_empty()
            && block.directives.is_empty()
            && self.get(scope, name).is_none()
        {
            scope = shortcut.filter(|&(from, _)| from == scope).map_or(*parent, |(_, to)| to);
        }
        if scope != start {
            self.shortcuts.insert(name, (start, scope));
        }
        scope
    }

    /// The names that any of `scopes` declares, in no particular order.
    pub fn names_in(&self, scopes: &[ScopeId]) -> impl Iterator<Item = Symbol> {
        self.names.keys().filter(|(scope, _)| scopes.contains(scope)).map(|&(_, name)| name)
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

    /// `using namespace` in `scope`. Directives are kept transitive too.
    pub fn add_directive(&mut self, scope: ScopeId, used: ScopeId) {
        self.shortcuts.clear();
        let further = self[used].directives.iter().map(|it| it.namespace);
        let namespaces: Vec<ScopeId> = iter::once(used).chain(further).collect();
        let users = self.users.get(&scope).cloned().unwrap_or_default();
        for user in iter::once(scope).chain(users) {
            namespaces.iter().for_each(|&namespace| self.use_namespace(user, namespace));
        }
    }

    fn use_namespace(&mut self, user: ScopeId, namespace: ScopeId) {
        if self.users.entry(namespace).or_default().insert(user) {
            let around: Vec<ScopeId> = self.chain(user).collect();
            let common = self.chain(namespace).find(|outer| around.contains(outer));
            let meets = common.filter(|&it| !self[it].is_library).unwrap_or(ScopeId::GLOBAL);
            let since = self.tick().min(self[user].horizon);
            self[user].directives.push(Directive { namespace, meets, since });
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
