//! Declarations: which may stand where, and the simple kinds.

mod attribute;
mod body;
mod effects;
mod enums;
mod field;
mod function;
mod global;
mod interface;
mod local;
mod result;
mod signature;
mod structs;
mod uniform;

use hlslc_ast::{self as ast, Decl, DeclKind, Ident};
use hlslc_hir::{AttributeKind, ExprId, GlobalId, Subjects, Type};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

pub use enums::EnumState;
pub use function::{FunctionState, Instance};
pub use structs::Classes;

use crate::budget::Construct;
use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    /// Checks the declarations of a file, a namespace or a `cbuffer`. `buffer` is the one around
    /// them.
    pub fn declare_all(&mut self, decls: &'a [Decl<'a>], buffer: Option<GlobalId>) {
        for decl in decls {
            let _ = match decl.kind {
                DeclKind::Variables(variables) => self.declare_globals(variables, buffer),
                DeclKind::Namespace(namespace) => self.declare_namespace(namespace, buffer),
                _ => self.declaration(decl),
            };
        }
    }

    /// Any declaration but one of variables or of a namespace, whose meaning depends on where it
    /// stands.
    pub fn declaration(&mut self, decl: &'a Decl<'a>) -> Checked<()> {
        self.count(Construct::Declaration);
        self.warn_of_dialect(decl);
        self.check_version_of(decl);
        let in_namespace = matches!(
            self.scopes.kind(self.frame.scope),
            ScopeKind::Namespace | ScopeKind::Library(_)
        );
        match decl.kind {
            DeclKind::Function(function) => self.declare_function(function),
            DeclKind::Struct(definition) => self.declare_struct(definition).map(drop),
            DeclKind::Enum(definition) => self.declare_enum(definition).map(drop),
            DeclKind::Typedef(typedef) => self.declare_typedef(typedef),
            DeclKind::Alias(alias) => {
                let aliased =
                    self.aliased_type(alias).inspect_err(|_| self.declare_failed(alias.name))?;
                self.declare(alias.name, Entity::Type(aliased))
            }
            DeclKind::Template(template) => {
                self.note_template();
                self.declare_template(template, decl.span)
            }
            DeclKind::Buffer(buffer) if in_namespace => self.declare_buffer(buffer),
            DeclKind::NamespaceAlias { name, target } => {
                let namespace =
                    self.expect_namespace(target).inspect_err(|_| self.declare_failed(name))?;
                self.declare(name, Entity::Namespace(namespace))
            }
            DeclKind::UsingNamespace(path) => {
                let namespace = self.expect_namespace(path).inspect_err(|_| {
                    self.scopes.import(self.frame.scope, ScopeId::ERROR);
                })?;
                // The library's names are in view anyway.
                if namespace != ScopeId::LIBRARY {
                    self.scopes.add_directive(self.frame.scope, namespace);
                }
                Ok(())
            }
            DeclKind::Using(path) => self.declare_using(path),
            DeclKind::StaticAssert { condition, message } => self.static_assert(condition, message),
            // Instances are made where they are used, and access is not enforced.
            DeclKind::Instantiation(instance) => {
                self.index_instantiation(instance);
                Ok(())
            }
            DeclKind::Access(_) => Ok(()),
            DeclKind::Error(words) => {
                self.declare_skipped(words);
                Err(Reported)
            }
            DeclKind::Variables(_) | DeclKind::Buffer(_) | DeclKind::Namespace(_) => self.error(
                &codes::MISPLACED_DECLARATION,
                decl.span,
                "this can only be declared in a file or namespace",
            ),
        }
    }

    /// Refuses template arguments on a name that is declared outside any template.
    fn refuse_specialization(&mut self, name: &ast::Path, span: Span) -> Checked<()> {
        let message = "a specialization needs `template <>` before it";
        name.args().map_or(Ok(()), |_| self.error(&codes::TEMPLATE_ARGUMENTS, span, message))
    }

    /// Calls `declare` for each declarator with its whole type, and silences the names that fail.
    fn each_declarator(
        &mut self,
        variables: &'a ast::Variables<'a>,
        mut declare: impl FnMut(
            &mut Self,
            &'a ast::Declarator<'a>,
            Qualified,
            Option<ExprId>,
        ) -> Checked<()>,
    ) -> Checked<()> {
        let is_auto = matches!(variables.ty.kind, ast::TypeKind::Auto);
        let base = (!is_auto).then(|| self.resolve_type(variables.ty));
        let mut outcome = Ok(());
        for declarator in variables.declarators {
            self.count(Construct::Variable);
            let typed = self.declarator_type(variables, declarator, base).inspect_err(|_| {
                if !is_auto {
                    self.check_for_errors(declarator.init.as_slice())
                }
            });
            let result = typed
                .and_then(|(qualified, value)| declare(self, declarator, qualified, value))
                // A constant that passed the limit has silently become a variable.
                .and_then(|()| self.visit_scalars(0, declarator.name.span()));
            if result.is_err() {
                self.declare_failed(declarator.name.name);
                outcome = result;
            }
        }
        outcome
    }

    /// `base` under the brackets of `declarator`. Without a base, the type is deduced.
    fn declarator_type(
        &mut self,
        variables: &ast::Variables<'a>,
        declarator: &ast::Declarator<'a>,
        base: Option<Checked<Qualified>>,
    ) -> Checked<(Qualified, Option<ExprId>)> {
        let (base, value) = match base {
            Some(base) => (base?, None),
            None => self.deduce_auto(variables.ty, declarator)?,
        };
        let frame = Frame { scope: self.scope_after(&declarator.name)?, ..self.frame };
        let ty =
            self.in_frame(frame, |checker| checker.apply_dimensions(base.ty, declarator.dims))?;
        self.warn_of_promotion(variables.ty, ty);
        if base.is_reference {
            self.extension(
                variables.ty.span,
                "the `__decltype` of an element as a variable's type",
            );
        }
        let is_constexpr = variables.ty.modifiers.contains(ast::Modifiers::CONSTEXPR);
        if is_constexpr {
            self.require_202x(declarator.name.span(), "`constexpr`")?;
        }
        Ok((Qualified { ty, is_const: base.is_const || is_constexpr, ..base }, value))
    }

    /// The type of an `auto` variable, and the initializer that had to be checked for it.
    fn deduce_auto(
        &mut self,
        written: &ast::Type<'a>,
        declarator: &ast::Declarator<'a>,
    ) -> Checked<(Qualified, Option<ExprId>)> {
        let Some(init) = declarator.init.filter(|_| declarator.dims.is_empty()) else {
            return Ok((self.resolve_type(written)?, None));
        };
        if self.version() < HlslVersion::V202x {
            self.warn(&codes::CXX11, written.span, "`auto` is a feature of HLSL 202x");
        }
        let needs_constant = written.modifiers.contains(ast::Modifiers::CONSTEXPR);
        let value =
            self.in_frame(Frame { needs_constant, ..self.frame }, |checker| checker.expr(init))?;
        let value = self.materialize(value)?;
        let is_const = written.modifiers.contains(ast::Modifiers::CONST);
        Ok((Qualified { is_const, ..Qualified::plain(self.type_of(value)) }, Some(value)))
    }

    fn declare_typedef(&mut self, typedef: &'a ast::Variables<'a>) -> Checked<()> {
        self.each_declarator(typedef, |checker, declarator, aliased, _| {
            let name = declarator.name.name;
            if let Type::Struct(id) = checker.types.get(aliased.ty)
                && checker.types[id].name.is_empty()
            {
                checker.types[id].name = checker.name(name.symbol).to_owned();
            }
            let defines = matches!(typedef.ty.kind, ast::TypeKind::Struct(_));
            let aliased = checker.with_attributes(aliased, typedef.attrs, defines)?;
            let aliased = checker.with_attributes(aliased, declarator.attrs, defines)?;
            checker.declare(name, Entity::Type(aliased))
        })
    }

    pub fn aliased_type(&mut self, alias: &ast::Alias<'a>) -> Checked<Qualified> {
        let aliased = self.resolve_type(alias.ty)?;
        self.with_attributes(aliased, alias.attrs, false)
    }

    /// The type that an alias with these attributes names. `defines` is for one that defines its
    /// struct.
    fn with_attributes(
        &mut self,
        mut aliased: Qualified,
        attrs: &[ast::Attribute<'a>],
        defines: bool,
    ) -> Checked<Qualified> {
        let mut attributes = self.attributes(attrs, Subjects::TYPE)?;
        let decorations: Vec<_> = attributes.extract_if(.., |it| it.is_decoration()).collect();
        match self.types.get(aliased.ty) {
            _ if decorations.is_empty() => {}
            Type::Array(..) if self.types.contains_resource(aliased.ty) => {
                self.refuse_decorations(&decorations, "an alias of an array of resources")?
            }
            Type::Array(..) | Type::Spirv(_) => {
                aliased.ty = self.types.decorate(aliased.ty, &decorations)
            }
            Type::Struct(id) if defines => {
                self.types[id].annotations.attributes.extend(decorations)
            }
            _ => {
                let message = "only an alias of an array or of an inline SPIR-V type can have a decoration; \
                               decorate the struct or the variable";
                return self.error(&codes::ATTRIBUTE_SUBJECT, decorations[0].span, message);
            }
        }
        attributes.retain(|attribute| {
            matches!(attribute.kind, AttributeKind::ExtCapability | AttributeKind::ExtExtension)
        });
        if !attributes.is_empty() {
            attributes.extend(
                aliased.requirements.iter().flat_map(|&id| self.requirements[id].iter().cloned()),
            );
            aliased.requirements = Some(self.requirements.push(attributes));
        }
        Ok(aliased)
    }

    fn declare_namespace(
        &mut self,
        namespace: &'a ast::Namespace<'a>,
        buffer: Option<GlobalId>,
    ) -> Checked<()> {
        let outer = self.frame.scope;
        let name = namespace.name.unwrap_or(Ident { symbol: self.unnamed, span: Span::NONE });
        let scope = match self.scopes.get(outer, name.symbol) {
            Some((Entity::Namespace(scope), earlier)) => {
                self.index_redeclaration(name, earlier);
                scope
            }
            Some((_, earlier)) => return self.redefinition(name, earlier),
            None => self.open_namespace(name),
        };
        if namespace.is_inline {
            self.warn(&codes::CXX11, name.span, "an inline namespace is a feature of C++11");
        }
        if namespace.is_inline || namespace.name.is_none() {
            self.scopes.import(outer, scope);
        }
        self.in_scope(scope, |checker| checker.declare_all(namespace.decls, buffer));
        Ok(())
    }

    fn open_namespace(&mut self, name: Ident) -> ScopeId {
        let outer = self.frame.scope;
        let scope = self.scopes.add_namespace(outer, name.symbol);
        // Headers add to `vk`, whose predeclared names must stay visible.
        if outer == ScopeId::GLOBAL
            && let Some(Entity::Namespace(predeclared)) =
                self.lookup_in(ScopeId::LIBRARY, name.symbol)
        {
            self.scopes.import(scope, predeclared);
        }
        self.scopes.set(outer, name, Entity::Namespace(scope));
        scope
    }

    fn expect_namespace(&mut self, path: &ast::Path<'a>) -> Checked<ScopeId> {
        if let Entity::Namespace(scope) = self.resolve_name(path)? {
            return Ok(scope);
        }
        let message = format!("`{}` is not a namespace", self.name(path.name.symbol));
        self.error(&codes::WRONG_KIND_OF_NAME, path.span(), message)
    }

    fn declare_using(&mut self, path: &ast::Path<'a>) -> Checked<()> {
        let entity = self.resolve_name(path).inspect_err(|_| self.declare_failed(path.name))?;
        let Entity::Functions(used) = entity else { return self.declare(path.name, entity) };
        let own = self.overload_set(self.frame.scope, path.name)?;
        self.overloads.extend(own, used);
        Ok(())
    }

    fn static_assert(&mut self, condition: &ast::Expr<'a>, message: Option<&str>) -> Checked<()> {
        if self.constant_number(condition, "a static assertion")?.is_true() {
            return Ok(());
        }
        let message = message.map_or("static assertion failed".into(), |text| {
            format!("static assertion failed: {text}")
        });
        self.error(&codes::STATIC_ASSERTION, condition.span, message)
    }
}
