//! Qualified names.

use hlslc_ast::{Ident, Path, Segment, TypeOrExpr};
use hlslc_hir::{Type, TypeId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, Role, ScopeId};

impl<'a> Checker<'a, '_> {
    /// What `path` names. The arguments of a function template or built-in function are left for
    /// the call.
    pub fn resolve_path(&mut self, path: &Path<'a>) -> Checked<Entity> {
        self.resolve_path_as(Role::Any, path)
    }

    /// The same where it is known what the name is for, which guides the advice if it is unknown.
    #[inline]
    pub fn resolve_path_as(&mut self, role: Role, path: &Path<'a>) -> Checked<Entity> {
        use Entity::{Constant, Field, Global, Local, Type, Uniform};

        // Most paths are one word, and name something that takes no arguments.
        if let Some(name) = path.as_ident()
            && let Some(
                entity @ (Local(_) | Type(_) | Global(_) | Field(..) | Uniform(..) | Constant(..)),
            ) = self.scopes.plain_lookup(self.frame.scope, name.symbol)
        {
            self.index_use(name, None, entity);
            return Ok(entity);
        }
        self.resolve_any_path(role, path)
    }

    #[inline(never)]
    fn resolve_any_path(&mut self, role: Role, path: &Path<'a>) -> Checked<Entity> {
        self.resolve_name_as(role, path)
            .and_then(|entity| self.apply_arguments(entity, path.args(), path.span()))
            .inspect_err(|_| self.index_arguments(path.args().unwrap_or_default()))
    }

    /// What `path` names, without regard to its last template arguments.
    pub fn resolve_name(&mut self, path: &Path<'a>) -> Checked<Entity> {
        self.resolve_name_as(Role::Any, path)
    }

    fn resolve_name_as(&mut self, role: Role, path: &Path<'a>) -> Checked<Entity> {
        let qualifiers = path.qualifiers();
        let scope = self.resolve_qualifiers(path.global, qualifiers)?;
        self.find(scope, qualifiers.last(), path.name, role)
    }

    /// The scope to which a declaration of `path` belongs.
    #[inline]
    pub fn declaring_scope(&mut self, path: &Path<'a>) -> Checked<ScopeId> {
        if !path.is_qualified() {
            return Ok(self.frame.scope);
        }
        Ok(self.resolve_qualifiers(path.global, path.qualifiers())?.unwrap_or(self.frame.scope))
    }

    /// The scope that the qualifiers name, if there are any.
    pub fn resolve_qualifiers(
        &mut self,
        global: bool,
        qualifiers: &[Segment<'a>],
    ) -> Checked<Option<ScopeId>> {
        let root = if self.in_library() { ScopeId::LIBRARY } else { ScopeId::GLOBAL };
        let mut scope = global.then_some(root);
        for (index, segment) in qualifiers.iter().enumerate() {
            if let Some([written]) = segment.args.filter(|_| segment.name.symbol == self.unnamed) {
                scope = Some(self.scope_of_decltype(written, segment.name.span)?);
                continue;
            }
            let entity = match scope {
                None => self.find_scope_name(segment.name)?,
                Some(_) => {
                    self.find(scope, qualifiers[..index].last(), segment.name, Role::Scope)?
                }
            };
            let entity = self.apply_arguments(entity, segment.args, segment.name.span)?;
            scope = Some(self.scope_of(entity, segment.name)?);
        }
        Ok(scope)
    }

    fn scope_of_decltype(&mut self, written: &TypeOrExpr<'a>, span: Span) -> Checked<ScopeId> {
        let ty = self.type_argument(written)?.ty;
        self.member_scope(ty, span)?.map_or_else(
            || {
                let message = format!("`{}` is not a struct or an enum", self.types.name(ty));
                self.error(&codes::WRONG_KIND_OF_NAME, span, message)
            },
            Ok,
        )
    }

    fn find_scope_name(&mut self, name: Ident) -> Checked<Entity> {
        self.lookup_past_values(name.symbol)
            .inspect(|&entity| self.index_use(name, None, entity))
            .map_or_else(|| self.find(None, None, name, Role::Scope), Ok)
    }

    fn find(
        &mut self,
        scope: Option<ScopeId>,
        owner: Option<&Segment>,
        name: Ident,
        role: Role,
    ) -> Checked<Entity> {
        let found = match (scope, owner) {
            (Some(scope), Some(_)) => self.lookup_qualified(scope, name.symbol),
            // A bare `::` reaches the library too.
            (Some(root), None) => self
                .lookup_qualified(root, name.symbol)
                .or_else(|| self.lookup_in(ScopeId::LIBRARY, name.symbol)),
            (None, _) => self.lookup(name.symbol),
        };
        let found = match found {
            None => self.find_standard(scope, name)?,
            found => found,
        };
        if let Some(entity) = found {
            self.index_use(name, scope, entity);
        }
        match found {
            Some(Entity::Error) => self.follow_on_error(),
            Some(Entity::Ambiguous(namespace)) => self.report_ambiguous(name, namespace),
            Some(Entity::Pack(_)) => self.unexpanded_pack(name),
            Some(entity) => Ok(entity),
            None => {
                let owner = owner.map(|segment| self.name(segment.name.symbol).to_owned());
                self.unknown_name(name, role, scope.unwrap_or(self.frame.scope), owner.as_deref())
            }
        }
    }

    fn report_ambiguous<T>(&mut self, name: Ident, namespace: ScopeId) -> Checked<T> {
        let message = format!("`{}` is ambiguous", self.name(name.symbol));
        let declared = self.scopes.get(namespace, name.symbol).map_or(Span::NONE, |(_, span)| span);
        self.report(
            Diagnostic::new(&codes::AMBIGUOUS, name.span, message)
                .label(declared, "`using namespace` brings this in beside another of its name"),
        )
    }

    pub fn apply_arguments(
        &mut self,
        entity: Entity,
        arguments: Option<&'a [TypeOrExpr<'a>]>,
        span: Span,
    ) -> Checked<Entity> {
        match (entity, arguments) {
            (Entity::Template(template), _) => {
                self.instantiate(template, arguments.unwrap_or_default(), span)
            }
            (Entity::Builtin(builtin), _) if builtin.is_type() => {
                let arguments = self.expand(arguments.unwrap_or_default())?;
                self.builtin_type(builtin, arguments, span).map(Entity::Type)
            }
            (_, None) | (Entity::Functions(_) | Entity::Builtin(_), _) => Ok(entity),
            (_, Some(arguments)) => match self.as_template(entity) {
                Some(template) => self.instantiate(template, arguments, span),
                None => self.error(
                    &codes::TEMPLATE_ARGUMENTS,
                    span,
                    "this is not a template, so it takes no arguments",
                ),
            },
        }
    }

    pub fn scope_of(&mut self, entity: Entity, name: Ident) -> Checked<ScopeId> {
        match entity {
            Entity::Namespace(scope) => Ok(scope),
            Entity::Type(it) if let Some(scope) = self.member_scope(it.ty, name.span)? => Ok(scope),
            _ => {
                let message =
                    format!("`{}` is not a namespace, a struct or an enum", self.name(name.symbol));
                self.error(&codes::WRONG_KIND_OF_NAME, name.span, message)
            }
        }
    }

    /// The scope of the members of `ty`, if it can have any.
    pub fn member_scope(&mut self, ty: TypeId, span: Span) -> Checked<Option<ScopeId>> {
        Ok(match self.types.get(ty) {
            Type::Struct(id) => {
                // A struct's own members may name it while it is being defined.
                if !self.classes[id].is_being_defined {
                    self.require_complete(ty, span)?;
                }
                Some(self.classes[id].scope)
            }
            Type::Enum(id) => Some(self.enums[id].scope),
            Type::Object(_) => self.object_scope(ty, span)?,
            _ => None,
        })
    }
}
