//! The functions among which a call may choose: those in view where it is written, and by
//! argument-dependent lookup those in the namespaces of its arguments' types.

use hlslc_ast::{self as ast, Path};
use hlslc_hir::{Shape, StructId, Type, TypeId};
use smallvec::{SmallVec, smallvec};

use super::Call;
use crate::checker::Checker;
use crate::overloads::{Callable, OverloadSetId};
use crate::scope::{DeclPoint, Entity, ScopeId};
use crate::template::TemplateArg;

pub type Namespaces = SmallVec<[ScopeId; 4]>;

impl<'a> Checker<'a, '_> {
    /// Adds the functions from the namespaces of the arguments' types.
    pub(super) fn with_associated(
        &mut self,
        mut set: Option<OverloadSetId>,
        call: &Call,
    ) -> Option<OverloadSetId> {
        if self.in_library() || set.is_some_and(|set| self.overloads.is_member(set)) {
            return set;
        }
        if set.is_some_and(|it| self.library.yields(call.name, Entity::Functions(it), &self.scopes))
        {
            return self.users_functions(call).or(set);
        }
        let hides_globals = set.is_some_and(|set| self.overloads.hides_globals(set));
        for namespace in self.namespaces_of_call(call) {
            if (hides_globals || namespace != ScopeId::GLOBAL)
                && let Some(Entity::Functions(associated)) = self.lookup_in(namespace, call.name)
            {
                set = Some(set.map_or(associated, |set| self.overloads.merge(set, associated)));
            }
        }
        set
    }

    /// `set`, which the qualified `path` names, or the library's functions if it lies in the
    /// shader's own `hlsl` and has none that fits.
    pub(super) fn or_standard_overloads(
        &mut self,
        set: OverloadSetId,
        path: &Path<'a>,
        call: &Call<'a>,
    ) -> OverloadSetId {
        if self.overloads.joins_intrinsics(set)
            && self.is_202x()
            && self.declaring_scope(path).is_ok_and(|scope| self.reopens_standard(scope))
            && !self.has_viable_overload(set, call)
            && let Some(Entity::Functions(standard)) = self.lookup_in(ScopeId::LIBRARY, call.name)
        {
            return self.overloads.merge(set, standard);
        }
        set
    }

    /// The functions that `call` would find if the library had none of its name: those that its
    /// arguments bring in, and those that follow the template in which it stands.
    pub(super) fn users_functions(&mut self, call: &Call) -> Option<OverloadSetId> {
        let around = self.scopes.chain(self.enclosing_namespace());
        let mut scopes: Namespaces = around.filter(|&it| !self.scopes.is_library(it)).collect();
        add_new(&mut scopes, self.namespaces_of_call(call));
        let mut found = None;
        for scope in scopes {
            if let Some(Entity::Functions(set)) = self.lookup_in(scope, call.name) {
                found = Some(found.map_or(set, |found| self.overloads.merge(found, set)));
            }
        }
        found
    }

    /// Whether one of those namespaces declares the name with an error.
    pub(super) fn has_failed_associate(&mut self, call: &Call) -> bool {
        let mut namespaces = self.namespaces_of_call(call).into_iter();
        namespaces.any(|namespace| self.lookup_in(namespace, call.name) == Some(Entity::Error))
    }

    /// A call in a template or in a default argument is checked after later declarations. Of the
    /// functions that follow it, it sees only those that its arguments bring in, and only if it
    /// depends on the template's parameters. Where that leaves none that fits, and DXC refuses the
    /// call, all of `set` is kept.
    pub(super) fn without_later_overloads(
        &mut self,
        set: OverloadSetId,
        path: &Path<'a>,
        args: &[&ast::Expr<'a>],
        call: &Call<'a>,
    ) -> OverloadSetId {
        let written_at = self.scopes.written_at(self.frame.scope);
        if written_at == DeclPoint::END
            || self.overloads.is_member(set)
            || !self.overloads.callables(set).iter().any(|&it| self.follows(it, written_at))
        {
            return set;
        }
        let is_open = !path.is_qualified()
            && (self.has_dependent_arguments(path)
                || args.iter().any(|arg| self.has_dependent_type(arg)));
        let associated = if is_open { self.associated_callables(call) } else { Vec::new() };
        let seen = self.filter_overloads(set, |checker, callable| {
            !checker.follows(callable, written_at) || associated.contains(&callable)
        });
        if seen == set || self.has_viable_overload(seen, call) { seen } else { set }
    }

    /// A set of the functions of `set` that pass `test`.
    pub(super) fn filter_overloads(
        &mut self,
        set: OverloadSetId,
        test: impl Fn(&Self, Callable) -> bool,
    ) -> OverloadSetId {
        let kept = self.overloads.callables(set).iter().copied().filter(|&it| test(self, it));
        self.overloads.subset(set, kept.collect())
    }

    /// Whether the user declared `callable` only after `written_at`.
    fn follows(&self, callable: Callable, written_at: DeclPoint) -> bool {
        let (declared, scope) = match callable {
            Callable::Function(id) => {
                (self.functions[id].first_declared, self.functions[id].declaration.1)
            }
            Callable::Template(id) => (self.templates[id].first_declared, self.templates[id].scope),
        };
        declared > written_at && !self.scopes.is_library(scope)
    }

    fn associated_callables(&mut self, call: &Call) -> Vec<Callable> {
        let mut callables = Vec::new();
        for namespace in self.namespaces_of_call(call) {
            if let Some(Entity::Functions(set)) = self.lookup_in(namespace, call.name) {
                callables.extend(self.overloads.callables(set));
            }
        }
        callables
    }

    fn namespaces_of_call(&self, call: &Call) -> Namespaces {
        let mut namespaces = Namespaces::new();
        for &passed in &call.arguments {
            add_new(&mut namespaces, self.namespaces_of(self.passed_type(passed)));
        }
        namespaces
    }

    /// In DXC, vectors, matrices and resources are global classes.
    fn namespaces_of(&self, ty: TypeId) -> Namespaces {
        match self.types.get(ty) {
            Type::Numeric(numeric) if numeric.shape != Shape::Scalar => smallvec![ScopeId::GLOBAL],
            Type::Struct(id) => self.classes[id].associated.clone(),
            Type::Enum(id) => {
                let around = self.scopes.parent(self.enums[id].scope);
                around.and_then(|scope| self.scopes.user_namespace(scope)).into_iter().collect()
            }
            Type::Array(element, _) => self.namespaces_of(element),
            Type::Object(object) => {
                let mut namespaces = smallvec![ScopeId::GLOBAL];
                add_new(&mut namespaces, self.namespaces_of(object.element));
                namespaces
            }
            _ => Namespaces::new(),
        }
    }

    /// Makes the namespaces of `ty` those of `class` too.
    pub fn associate(&mut self, class: StructId, ty: TypeId) {
        let namespaces = self.namespaces_of(ty);
        add_new(&mut self.classes[class].associated, namespaces);
    }

    pub fn associate_arguments(&mut self, class: StructId, arguments: &[TemplateArg]) {
        for argument in self.templates.packs.flatten(arguments) {
            match argument {
                TemplateArg::Type(qualified) => self.associate(class, qualified.ty),
                TemplateArg::Template(template) => {
                    let around = self.scopes.user_namespace(self.templates[template].scope);
                    add_new(&mut self.classes[class].associated, around.into_iter().collect());
                }
                _ => {}
            }
        }
    }
}

fn add_new(known: &mut Namespaces, more: Namespaces) {
    for namespace in more {
        if !known.contains(&namespace) {
            known.push(namespace);
        }
    }
}
