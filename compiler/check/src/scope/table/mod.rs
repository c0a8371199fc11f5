//! The tree of scopes, and the rules for declaring names in them.

mod lookup;
mod names;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::iter;

use cranelift_entity::EntitySet;
use hlslc_ast::Ident;
use hlslc_hir::{LocalId, Types};
use hlslc_source::{SharedMap, Span, Symbol};
use rustc_hash::FxHashMap;

pub use lookup::Lookup;
use names::{Declaration, Filter, Names};

use super::{Entity, ScopeId, ScopeKind};

/// A point in the order of declarations. Templates and default arguments are checked long after
/// they are read, and use this to tell which names were declared before them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeclPoint(u32);

impl DeclPoint {
    /// After every declaration: the point of code that is checked as soon as it is read.
    pub const END: DeclPoint = DeclPoint(u32::MAX);
}

#[derive(Clone)]
struct Scope<'a> {
    parent: Option<ScopeId>,
    kind: ScopeKind<'a>,
    is_library: bool,
    is_instance: bool,
    /// Whether it is a struct whose base is written in terms of its template's parameters.
    has_dependent_base: bool,
    /// The scopes whose names are its members too: inline namespaces, a base, an object's mixins.
    imports: Vec<ScopeId>,
    /// Its `using namespace` directives, with those of the namespaces that they name.
    directives: Vec<Directive>,
    written_at: DeclPoint,
    names: Filter,
    /// How many blocks it lies in, itself included, up to the first scope that is no block.
    block_depth: u32,
}

/// A `using namespace` directive.
#[derive(Clone, Copy)]
struct Directive {
    namespace: ScopeId,
    /// The nearest namespace around both it and the directive. Its names seem to be declared there.
    common_ancestor: ScopeId,
    since: DeclPoint,
}

/// Every scope of a unit, and the names that are declared in each.
#[derive(Clone)]
pub struct Scopes<'a> {
    scopes: SharedMap<ScopeId, Scope<'a>>,
    names: Names,
    /// For a name, the deep block where its last lookup began and the first scope that it could not
    /// skip.
    shortcuts: RefCell<FxHashMap<Symbol, (ScopeId, ScopeId)>>,
    /// For a namespace, the scopes that have a directive for it.
    users: FxHashMap<ScopeId, BTreeSet<ScopeId>>,
    /// The structs and enums that a variable or a function of their own scope has replaced.
    hidden: FxHashMap<(ScopeId, Symbol), Entity>,
    namespace_names: FxHashMap<ScopeId, Symbol>,
    redeclarable: EntitySet<LocalId>,
    now: DeclPoint,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Scopes<'a> {
        let mut scopes = Scopes {
            scopes: SharedMap::new(),
            names: Names::default(),
            shortcuts: RefCell::default(),
            users: FxHashMap::default(),
            hidden: FxHashMap::default(),
            namespace_names: FxHashMap::default(),
            redeclarable: EntitySet::new(),
            now: DeclPoint(0),
        };
        scopes.scopes.push(Scope {
            parent: None,
            kind: ScopeKind::Library(""),
            is_library: true,
            is_instance: false,
            has_dependent_base: false,
            imports: Vec::new(),
            directives: Vec::new(),
            written_at: DeclPoint::END,
            names: Filter::default(),
            block_depth: 0,
        });
        scopes.add(ScopeId::LIBRARY, ScopeKind::Namespace);
        scopes.add(ScopeId::LIBRARY, ScopeKind::Block);
        scopes.scopes[ScopeId::GLOBAL].is_library = false;
        scopes
    }

    pub fn share(&mut self) {
        self.scopes.share();
        self.names.share();
    }

    pub fn reserve(&mut self, scopes: usize, names: usize) {
        self.scopes.reserve(scopes);
        self.names.reserve(names);
    }

    pub fn add(&mut self, parent: ScopeId, kind: ScopeKind<'a>) -> ScopeId {
        self.add_at(parent, kind, self.written_at(parent))
    }

    pub fn add_namespace(&mut self, parent: ScopeId, name: Symbol) -> ScopeId {
        let scope = self.add(parent, ScopeKind::Namespace);
        self.namespace_names.insert(scope, name);
        scope
    }

    /// The name that a namespace of the user's was opened with.
    pub fn namespace_name(&self, scope: ScopeId) -> Option<Symbol> {
        self.namespace_names.get(&scope).copied()
    }

    /// Adds a scope for code that is checked later than it was written.
    pub fn add_at(
        &mut self,
        parent: ScopeId,
        kind: ScopeKind<'a>,
        written_at: DeclPoint,
    ) -> ScopeId {
        let Scope { is_library, is_instance, block_depth, .. } = self.scopes[parent];
        self.scopes.push(Scope {
            parent: Some(parent),
            kind,
            is_library,
            is_instance: is_instance || kind == ScopeKind::Bindings,
            has_dependent_base: false,
            imports: Vec::new(),
            directives: Vec::new(),
            written_at,
            names: Filter::default(),
            block_depth: if kind == ScopeKind::Block { block_depth + 1 } else { 0 },
        })
    }

    /// Puts the scope of a struct into the `bindings` of its definition.
    pub fn move_into(&mut self, scope: ScopeId, bindings: ScopeId) {
        self.reparent(scope, bindings);
        self.scopes[scope].written_at = self.written_at(bindings);
    }

    /// Lets a definition see the scope that it belongs to, in place of the one where it stands.
    pub fn reparent(&mut self, scope: ScopeId, parent: ScopeId) {
        self.scopes[scope].parent = Some(parent);
    }

    pub fn kind(&self, scope: ScopeId) -> ScopeKind<'a> {
        self.scopes[scope].kind
    }

    pub fn parent(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes[scope].parent
    }

    pub fn is_library(&self, scope: ScopeId) -> bool {
        self.scopes[scope].is_library
    }

    /// Whether `scope` lies in an instance of a template.
    pub fn is_instance(&self, scope: ScopeId) -> bool {
        self.scopes[scope].is_instance
    }

    pub fn written_at(&self, scope: ScopeId) -> DeclPoint {
        self.scopes[scope].written_at
    }

    /// The point of a new declaration.
    pub fn next_point(&mut self) -> DeclPoint {
        self.now.0 += 1;
        self.now
    }

    /// The point of the code in `scope` that is being read.
    pub fn current_point(&self, scope: ScopeId) -> DeclPoint {
        self.now.min(self.written_at(scope))
    }

    /// What `name` was declared as in `scope` itself, and where.
    #[inline]
    pub fn get(&self, scope: ScopeId, name: Symbol) -> Option<(Entity, Span)> {
        self.declaration(scope, name).map(|it| (it.entity, it.name.span))
    }

    #[inline]
    fn declaration(&self, scope: ScopeId, name: Symbol) -> Option<&Declaration> {
        self.names.of(name)?.get(scope, self.scopes[scope].names)
    }

    /// Declares `name`, in place of any earlier declaration.
    pub fn set(&mut self, scope: ScopeId, name: Ident, entity: Entity) {
        let shortcuts = self.shortcuts.get_mut();
        if !shortcuts.is_empty() {
            shortcuts.remove(&name.symbol);
        }
        let declaration = Declaration { scope, name, entity, point: self.next_point() };
        self.names.set(&mut self.scopes[scope].names, declaration);
    }

    /// Declares `name`. The error is the place of an earlier declaration that forbids it.
    pub fn declare(
        &mut self,
        scope: ScopeId,
        name: Ident,
        entity: Entity,
        types: &Types,
    ) -> Result<(), Span> {
        if let Some((earlier, span)) = self.get(scope, name.symbol) {
            if !self.may_replace(earlier, entity, types) {
                return Err(span);
            }
            if let Entity::Type(_) = earlier {
                self.hidden.insert((scope, name.symbol), earlier);
            }
        }
        self.set(scope, name, entity);
        Ok(())
    }

    fn may_replace(&self, earlier: Entity, later: Entity, types: &Types) -> bool {
        match (earlier, later) {
            (Entity::Error, _) | (_, Entity::Error) => true,
            (Entity::Type(earlier), Entity::Type(later)) => types.same(earlier.ty, later.ty),
            // As in C++, a variable or function may hide a struct or enum of its own scope.
            (Entity::Type(earlier), _) => earlier.ty.numeric().is_none(),
            (Entity::Local(earlier), Entity::Local(later)) => {
                self.redeclarable.contains(earlier) || self.redeclarable.contains(later)
            }
            _ => earlier == later && !matches!(later, Entity::Constant(..)),
        }
    }

    /// Before HLSL 2021, what a `for` declares outlives it, and may be declared again.
    pub fn allow_redeclaration(&mut self, local: LocalId) {
        self.redeclarable.insert(local);
    }

    /// Shows the names of `other` in `scope`. Imports are kept transitive, so no lookup recurses.
    pub fn import(&mut self, scope: ScopeId, other: ScopeId) {
        self.shortcuts.get_mut().clear();
        for import in iter::once(other).chain(self.scopes[other].imports.clone()) {
            if import != scope && !self.scopes[scope].imports.contains(&import) {
                self.scopes[scope].imports.push(import);
            }
        }
    }

    /// Shows the members of `base` in a struct. Those of a dependent base hide no outer name.
    pub fn inherit(&mut self, scope: ScopeId, base: ScopeId, is_dependent: bool) {
        self.scopes[scope].has_dependent_base = is_dependent;
        self.import(scope, base);
    }

    /// `using namespace` in `scope`. Directives are kept transitive too.
    pub fn add_directive(&mut self, scope: ScopeId, used: ScopeId) {
        self.shortcuts.get_mut().clear();
        let namespaces: Vec<ScopeId> = self.with_used_namespaces(used).collect();
        let users = self.users.get(&scope).cloned().unwrap_or_default();
        for user in iter::once(scope).chain(users) {
            namespaces.iter().for_each(|&namespace| self.use_namespace(user, namespace));
        }
    }

    fn use_namespace(&mut self, user: ScopeId, namespace: ScopeId) {
        if self.users.entry(namespace).or_default().insert(user) {
            let around: Vec<ScopeId> = self.chain(user).collect();
            let common = self.chain(namespace).find(|outer| around.contains(outer));
            let common_ancestor =
                common.filter(|&it| !self.is_library(it)).unwrap_or(ScopeId::GLOBAL);
            let since = self.next_point().min(self.written_at(user));
            self.scopes[user].directives.push(Directive { namespace, common_ancestor, since });
        }
    }

    fn with_used_namespaces(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        iter::once(scope).chain(self.scopes[scope].directives.iter().map(|it| it.namespace))
    }

    /// `scope` and those around it, innermost first.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        iter::successors(Some(scope), |&scope| self.parent(scope))
    }

    /// The innermost of the user's namespaces from `scope` outwards. The library lies in none.
    pub fn user_namespace(&self, scope: ScopeId) -> Option<ScopeId> {
        self.chain(scope).find(|&scope| self.kind(scope) == ScopeKind::Namespace)
    }

    /// The full name of the library's innermost namespace from `scope` outwards.
    pub fn library_namespace(&self, scope: ScopeId) -> Option<&'a str> {
        self.chain(scope).find_map(|scope| match self.kind(scope) {
            ScopeKind::Library(namespace) if !namespace.is_empty() => Some(namespace),
            _ => None,
        })
    }

    /// The nearest scope from `scope` outwards that is not a class or a template's bindings.
    pub fn outside_classes(&self, scope: ScopeId) -> ScopeId {
        let is_outside = |&scope: &ScopeId| {
            !matches!(self.kind(scope), ScopeKind::Class(_) | ScopeKind::Bindings)
        };
        self.chain(scope).find(is_outside).unwrap_or(ScopeId::GLOBAL)
    }

    /// Every scope in which a lookup from `scope` could find a name.
    pub fn visible_from(&self, scope: ScopeId, with_parents: bool) -> Vec<ScopeId> {
        self.chain(scope)
            .take(if with_parents { usize::MAX } else { 1 })
            .flat_map(|scope| self.shown_in(scope))
            .collect()
    }

    /// `scope`, and then the others whose names seem to be its own.
    pub fn shown_in(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.with_used_namespaces(scope)
            .flat_map(|scope| iter::once(scope).chain(self.scopes[scope].imports.iter().copied()))
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ScopeId> {
        self.scopes.keys()
    }

    /// Whether any namespace of the user declares `name`. This reads every name.
    pub fn is_in_any_namespace(&self, name: Symbol) -> bool {
        self.declarations().any(|it| it.1 == name && self.kind(it.0) == ScopeKind::Namespace)
    }

    /// Every declaration, in no particular order.
    pub fn declarations(&self) -> impl Iterator<Item = (ScopeId, Symbol, Entity)> {
        self.named_declarations().map(|(scope, name, entity)| (scope, name.symbol, entity))
    }

    /// The same, with the place of each name.
    pub fn named_declarations(&self) -> impl Iterator<Item = (ScopeId, Ident, Entity)> {
        self.names.all().map(|it| (it.scope, it.name, it.entity))
    }
}
