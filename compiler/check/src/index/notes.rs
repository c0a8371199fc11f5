//! What the checker tells the index. Without an index, each of these costs one test.

use hlslc_ast::{Decl, DeclKind, FunctionKind, Ident, TypeOrExpr};
use hlslc_hir::{ExprId, FunctionId, Type};
use hlslc_source::{Span, Symbol};

use super::{Meaning, MemberAccess, Notes, Occurrence};
use crate::checker::Checker;
use crate::overloads::Callable;
use crate::scope::{Entity, ScopeId};
use crate::template::declared_path;

impl<'a> Checker<'a, '_> {
    /// Runs `note` if there is an index, and `span` lies in the user's code.
    #[inline(always)]
    fn if_indexed(&mut self, span: Span, note: impl FnOnce(&mut Self)) {
        if self.notes.is_some() && !self.library.holds(span) {
            rarely(|| note(self));
        }
    }

    pub(super) fn notes(&mut self) -> &mut Notes {
        self.notes.as_mut().expect("only an indexed unit is noted")
    }

    pub(super) fn add_occurrence(&mut self, name: Ident, declared_at: Span, meaning: Meaning) {
        let name = Ident { symbol: self.templates.packs.written_name(name.symbol), ..name };
        let occurrence = Occurrence { name, declared_at, meaning, is_candidate: false };
        self.notes().occurrences.push(occurrence);
    }

    /// A lookup in `scope`, or else from the current one, has found `entity`.
    #[inline]
    pub fn index_use(&mut self, name: Ident, scope: Option<ScopeId>, entity: Entity) {
        self.if_indexed(name.span, |checker| {
            let Entity::Functions(set) = entity else {
                let scope = scope.unwrap_or(checker.frame.scope);
                let declared_at = checker.declaration_in(scope, name.symbol, entity);
                return checker.add_occurrence(name, declared_at, checker.meaning_of(entity));
            };
            for callable in checker.overloads.callables(set).to_vec() {
                let (declared_at, meaning) = checker.callable_meaning(callable);
                let occurrence = Occurrence { name, declared_at, meaning, is_candidate: true };
                checker.notes().occurrences.push(occurrence);
            }
        });
    }

    /// The call whose name stands at `span` has chosen `function`.
    #[inline]
    pub fn index_call(&mut self, span: Span, function: FunctionId) {
        self.if_indexed(span, |checker| {
            let (decl, _) = checker.functions[function].declaration;
            if decl.kind == FunctionKind::Named {
                let name = Ident { span, ..decl.name.name };
                checker.add_occurrence(
                    name,
                    decl.name.name.span,
                    Meaning::Function(Some(function)),
                );
            }
        });
    }

    /// `name` declares again what was declared at `earlier`.
    #[inline]
    pub fn index_redeclaration(&mut self, name: Ident, earlier: Span) {
        self.if_indexed(name.span, |it| it.add_occurrence(name, earlier, Meaning::Unknown));
    }

    #[inline]
    pub fn index_function_redeclaration(&mut self, later: FunctionId, earlier: FunctionId) {
        let [later, earlier] =
            [later, earlier].map(|it| self.functions[it].declaration.0.name.name);
        self.index_redeclaration(later, earlier.span);
    }

    /// `name` follows `object` and a dot, whether or not it is a member.
    #[inline]
    pub fn index_access(&mut self, object: ExprId, name: Ident) {
        self.if_indexed(name.span, |checker| {
            let mut object = checker.type_of(object);
            if let Some(buffer) = checker.types.as_object(object).filter(|it| it.kind.is_block()) {
                object = buffer.element;
            }
            let is_patch = checker.types.object_kind(object).is_some_and(|kind| kind.is_patch());
            let members = match checker.types.get(object) {
                Type::Struct(_) | Type::Object(_) if !is_patch => {
                    checker.attempt(|it| it.member_scope(object, name.span)).ok().flatten()
                }
                _ => None,
            };
            checker.notes().accesses.push(MemberAccess { name: name.span, object, members });
            if members.is_none() && name.symbol != checker.unnamed {
                checker.add_occurrence(name, Span::NONE, Meaning::BuiltInMember(object));
            }
        });
    }

    /// The `mips` or `sample` of a texture.
    #[inline]
    pub fn index_levels(&mut self, texture: ExprId, name: Ident) {
        self.if_indexed(name.span, |checker| {
            let meaning = Meaning::BuiltInMember(checker.type_of(texture));
            checker.add_occurrence(name, Span::NONE, meaning);
        });
    }

    /// The name at `span` has led to the place `field`.
    #[inline]
    pub fn index_field(&mut self, span: Span, field: ExprId) {
        self.if_indexed(span, |checker| {
            let alignment = checker.pointee_alignment(field);
            checker.notes().alignments.extend(alignment.map(|alignment| (span, alignment)));
        });
    }

    /// Finds the names in template arguments that an error has left unchecked.
    #[inline]
    pub fn index_arguments(&mut self, arguments: &[TypeOrExpr<'a>]) {
        for &argument in arguments {
            self.if_indexed(argument.span(), |checker| {
                let _ = checker.attempt(|checker| match argument {
                    TypeOrExpr::Type(written) => checker.resolve_type_argument(written).map(drop),
                    TypeOrExpr::Expr(written) => checker.unevaluated(written).map(drop),
                });
            });
        }
    }

    /// Finds the names in an explicit instantiation, which a build ignores.
    pub fn index_instantiation(&mut self, instance: &'a Decl<'a>) {
        self.if_indexed(instance.span, |checker| {
            if let Some(path) = declared_path(instance) {
                let _ = checker.attempt(|checker| checker.resolve_name(&path));
                checker.index_arguments(path.args().unwrap_or_default());
            }
            if let DeclKind::Function(function) = instance.kind {
                let types = function.params.iter().map(|param| param.ty).chain([function.result]);
                checker.index_arguments(&Vec::from_iter(types.map(TypeOrExpr::Type)));
            }
        });
    }

    /// The code at `span` is checked in `scope`.
    #[inline]
    pub fn index_block(&mut self, span: Span, scope: ScopeId) {
        self.if_indexed(span, |checker| checker.notes().blocks.push((span, scope)));
    }

    /// A lookup gives no span, and builds should not pay for one. So this seeks the nearest scope
    /// that has the same answer.
    fn declaration_in(&self, start: ScopeId, name: Symbol, entity: Entity) -> Span {
        let declared = |scope| self.scopes.get(scope, name).filter(|it| it.0 == entity);
        let found =
            self.scopes.chain(start).flat_map(|it| self.scopes.shown_in(it)).find_map(declared);
        match (found, entity) {
            (Some((_, span)), _) => span,
            // A variable of its own scope hides this type.
            (None, Entity::Type(hidden)) => match self.types.get(hidden.ty) {
                Type::Struct(id) => self.types[id].span,
                Type::Enum(id) => self.enums[id].definition.unwrap_or_default(),
                _ => Span::NONE,
            },
            (None, _) => Span::NONE,
        }
    }

    pub(super) fn callable_meaning(&self, callable: Callable) -> (Span, Meaning) {
        let (decl, id) = match callable {
            Callable::Function(id) => (self.functions[id].declaration.0, Some(id)),
            Callable::Template(template) => (self.templates.function_of(template), None),
        };
        (decl.name.name.span, Meaning::Function(id))
    }

    pub(super) fn meaning_of(&self, entity: Entity) -> Meaning {
        match entity {
            Entity::Namespace(scope) => Meaning::Namespace(scope),
            Entity::Type(qualified) => {
                let members = match self.types.get(qualified.ty) {
                    Type::Struct(id) => Some(self.classes[id].scope),
                    Type::Enum(id) => Some(self.enums[id].scope),
                    _ => None,
                };
                Meaning::Type(qualified.ty, members)
            }
            Entity::Template(_) => Meaning::Template,
            Entity::Functions(_) => Meaning::Function(None),
            Entity::Builtin(builtin) => Meaning::BuiltIn(builtin.documentation()),
            Entity::Local(local) => Meaning::Local(local),
            Entity::Global(global) | Entity::Contents(global) => Meaning::Global(global),
            Entity::Uniform(buffer, field) => {
                Meaning::Uniform(buffer, self.block_struct(buffer), field)
            }
            Entity::Field(owner, field) => Meaning::Field(owner, field),
            Entity::Constant(number, ty) => Meaning::Constant(number, ty),
            Entity::String(_) | Entity::Pack(_) | Entity::Ambiguous(_) | Entity::Error => {
                Meaning::Unknown
            }
        }
    }
}

/// Keeps `work` out of its caller's code.
#[cold]
#[inline(never)]
fn rarely(work: impl FnOnce()) {
    work();
}
