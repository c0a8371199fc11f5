//! Structs, classes and interfaces.

use std::{iter, mem};

use hlslc_ast::{self as ast, DeclKind, Ident, Path, StructKeyword};
use hlslc_hir::{Field, FunctionId, Struct, StructId, Subjects, Type, TypeId};
use hlslc_source::{SharedMap, Span};

use crate::call::Namespaces;
use crate::checker::Checker;
use crate::codes;
use crate::overloads::Callable;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::{Mark, TemplateArgs, TemplateId};
use crate::ty::Qualified;

pub type Classes<'a> = SharedMap<StructId, Class<'a>>;

/// What the checker knows of a struct besides its fields.
#[derive(Clone)]
pub struct Class<'a> {
    pub scope: ScopeId,
    pub decl: Option<&'a ast::Struct<'a>>,
    pub instance: Option<(TemplateId, TemplateArgs)>,
    pub mark: Mark<'a>,
    /// Its own namespace, and those of its bases and of its template's arguments.
    pub associated: Namespaces,
    /// The definition of a struct in a template's instance, which waits until it is needed.
    pub postponed: Option<&'a ast::Struct<'a>>,
    pub is_being_defined: bool,

    pub leaf_count: u64,
    /// How many fields it has, with those of each struct in it.
    pub nested_fields: u32,
    /// How deeply its fields nest.
    pub depth: u32,
    /// Methods whose bodies wait for the outermost struct to close, since they may use any member.
    pub waiting_methods: Vec<FunctionId>,
    pub conversions: Vec<Callable>,
    /// The methods that it declares as an interface, or that its interfaces declare and it lacks.
    pub unimplemented: Vec<FunctionId>,
    /// For an anonymous struct, the struct that shows its fields, and the field that it is there.
    pub holder: Option<(StructId, u32)>,
}

impl Class<'_> {
    pub fn is_interface(&self) -> bool {
        self.decl.is_some_and(|decl| decl.keyword == StructKeyword::Interface)
    }
}

impl<'a> Checker<'a, '_> {
    pub fn add_struct(&mut self, name: String, span: Span, parent: ScopeId) -> (StructId, TypeId) {
        let (id, ty) = self.types.add_struct(Struct { name, span, ..Struct::default() });
        let associated = self.scopes.user_namespace(parent).into_iter().collect();
        self.classes.push(Class {
            scope: self.scopes.add(parent, ScopeKind::Class(id)),
            decl: None,
            instance: None,
            mark: Mark::PLAIN,
            associated,
            postponed: None,
            is_being_defined: false,

            leaf_count: 0,
            nested_fields: 0,
            depth: 0,
            waiting_methods: Vec::new(),
            conversions: Vec::new(),
            unimplemented: Vec::new(),
            holder: None,
        });
        (id, ty)
    }

    pub fn declare_struct(&mut self, decl: &'a ast::Struct<'a>) -> Checked<TypeId> {
        let here = self.frame.scope;
        let Some(path) = decl.name else {
            let (id, ty) = self.add_struct(String::new(), decl.span, here);
            return self.define_struct(id, decl).map(|()| ty);
        };
        if let Some(kind) = self.object_kind(decl, here) {
            let ty = self.declare_object(kind, decl, here, None, decl.span)?;
            return self.declare(path.name, Entity::Type(Qualified::plain(ty))).map(|()| ty);
        }
        self.refuse_specialization(&path, path.span())?;
        let scope = self.declaring_scope(&path)?;
        let id = match self.scopes.get(scope, path.name.symbol) {
            None => self.introduce_struct(scope, path.name),
            Some((entity, earlier)) => match self.as_struct_id(entity) {
                Some(id) if decl.members.is_none() || self.classes[id].decl.is_none() => {
                    self.index_redeclaration(path.name, earlier);
                    id
                }
                _ => return self.redefinition(path.name, earlier),
            },
        };
        if self.scopes.is_instance(here) && matches!(self.scopes.kind(here), ScopeKind::Class(_)) {
            self.classes[id].postponed =
                self.classes[id].postponed.or(decl.members.and(Some(decl)));
        } else {
            self.define_struct(id, decl)?;
        }
        Ok(self.types.intern(Type::Struct(id)))
    }

    pub fn as_struct_id(&self, entity: Entity) -> Option<StructId> {
        let Entity::Type(qualified) = entity else { return None };
        let Type::Struct(id) = self.types.get(qualified.ty) else { return None };
        Some(id)
    }

    fn introduce_struct(&mut self, scope: ScopeId, name: Ident) -> StructId {
        let (id, ty) = self.add_struct(self.name(name.symbol).to_owned(), name.span, scope);
        self.scopes.set(scope, name, Entity::Type(Qualified::plain(ty)));
        id
    }

    /// `struct Node` as a type, which declares it if it is new.
    pub fn elaborated_struct(&mut self, path: &Path<'a>) -> Checked<Qualified> {
        if let Some(name) = path.as_ident() {
            if self.lookup(name.symbol).is_none() {
                self.introduce_struct(self.scopes.outside_classes(self.frame.scope), name);
            } else if let Some(Entity::Type(qualified)) = self.lookup_past_values(name.symbol) {
                self.index_use(name, None, Entity::Type(qualified));
                return Ok(qualified);
            }
        }
        match self.resolve_path(path)? {
            Entity::Type(qualified) => Ok(qualified),
            _ => {
                let message = format!("`{}` is not a struct", self.name(path.name.symbol));
                self.error(&codes::WRONG_KIND_OF_NAME, path.span(), message)
            }
        }
    }

    /// Checks the members of `decl`, if it has any. Faults in them leave a usable struct behind.
    pub fn define_struct(&mut self, id: StructId, decl: &'a ast::Struct<'a>) -> Checked<()> {
        let attributes = self.attributes(decl.attrs, Subjects::TYPE).unwrap_or_default();
        self.types[id].annotations.attributes.extend(attributes);
        let Some(members) = decl.members else { return Ok(()) };
        (self.classes[id].decl, self.classes[id].is_being_defined) = (Some(decl), true);
        self.types[id].span = decl.span;
        let scope = self.classes[id].scope;
        self.in_scope(scope, |checker| {
            // A base that is accepted must stay the first field.
            let bases = checker.expand(decl.bases);
            let failures =
                bases.iter().copied().flatten().filter(|base| checker.add_base(id, base).is_err());
            if failures.count() > 0 || bases.is_err() {
                checker.add_error_field(id, decl.span);
                checker.scopes.import(scope, ScopeId::ERROR);
            }
            if let Some(path) = decl.name {
                let own = Entity::Type(Qualified::plain(checker.types.intern(Type::Struct(id))));
                checker.scopes.set(scope, path.name, own);
            }
            for member in members {
                let failed = match member.kind {
                    DeclKind::Variables(variables) => {
                        checker.declare_members(id, variables).is_err()
                    }
                    DeclKind::Struct(inner) if inner.name.is_none() => {
                        checker.add_anonymous_struct(id, inner).is_err()
                    }
                    _ => {
                        checker.declaration(member).is_err()
                            && matches!(member.kind, DeclKind::Error(_))
                    }
                };
                if failed {
                    checker.add_error_field(id, member.span);
                }
            }
        });
        (self.types[id].is_complete, self.classes[id].is_being_defined) = (true, false);
        self.implement_interfaces(id);
        self.check_methods(id);
        Ok(())
    }

    fn add_base(&mut self, id: StructId, written: &ast::Type<'a>) -> Checked<()> {
        let ty = self.resolve_type(written)?.ty;
        let Type::Struct(base) = self.types.get(ty) else {
            let message =
                format!("`{}` cannot be a base, since it is not a struct", self.types.name(ty));
            return self.error(&codes::INVALID_TYPE, written.span, message);
        };
        self.require_complete(ty, written.span)?;
        let inherited = self.classes[base].unimplemented.clone();
        self.classes[id].unimplemented.extend(inherited);
        if self.classes[base].is_interface() {
            return Ok(());
        }
        if self.types[id].has_base {
            return self.error(
                &codes::INVALID_TYPE,
                written.span,
                "a struct can have only one base that is not an interface",
            );
        }
        self.require_sized(ty, written.span, "be a base")?;
        let name = self.context.symbols.intern(&self.types[base].name);
        self.push_field(id, Field::new(name, ty, written.span))?;
        self.types[id].has_base = true;
        self.associate(id, ty);
        let is_dependent = self.is_dependent(written);
        self.scopes.inherit(self.classes[id].scope, self.classes[base].scope, is_dependent);
        self.classes[id].conversions = self.classes[base].conversions.clone();
        Ok(())
    }

    /// `struct { ... };` among the members: a field without a name, whose own fields are in view.
    fn add_anonymous_struct(&mut self, id: StructId, decl: &'a ast::Struct<'a>) -> Checked<()> {
        let (inner, ty) = self.add_struct(String::new(), decl.span, self.frame.scope);
        self.define_struct(inner, decl)?;
        self.require_sized(ty, decl.span, "be a field")?;
        let name = self.context.symbols.intern(&format!("_{}", self.types[id].fields.len()));
        let index = self.push_field(id, Field::new(name, ty, decl.span))?;
        self.classes[inner].holder = Some((id, index));
        self.scopes.import(self.classes[id].scope, self.classes[inner].scope);
        Ok(())
    }

    fn check_methods(&mut self, id: StructId) {
        let methods = mem::take(&mut self.classes[id].waiting_methods);
        let parent = self.scopes.parent(self.classes[id].scope);
        match parent.map(|parent| self.scopes.kind(parent)) {
            Some(ScopeKind::Class(outer)) if self.classes[outer].is_being_defined => {
                self.classes[outer].waiting_methods.extend(methods);
            }
            _ => methods.into_iter().for_each(|method| self.check_body(method)),
        }
    }

    /// How many bases lie between `derived` and `base`: none if they are the same.
    pub fn base_distance(&self, derived: TypeId, base: TypeId) -> Option<u32> {
        self.lineage(derived).position(|it| it == base).map(|distance| distance as u32)
    }

    /// `ty` and its bases, the nearest first.
    pub fn lineage(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        iter::successors(Some(ty), |&ty| {
            Some(self.types.as_struct(ty).filter(|it| it.has_base)?.fields.first()?.ty)
        })
    }
}
