//! Template arguments, and binding parameters to them.

use hlslc_ast::{self as ast, TemplateParam, TemplateParamKind, TypeKind, TypeOrExpr};
use hlslc_hir::{Number, TypeId};
use hlslc_source::Span;

use super::{TemplateArg, TemplateArgs, TemplateId};
use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::scope::{DeclPoint, Entity, ScopeId, ScopeKind};
use crate::ty::Qualified;
use crate::{codes, limits};

impl<'a> Checker<'a, '_> {
    pub fn type_argument(&mut self, argument: &TypeOrExpr<'a>) -> Checked<Qualified> {
        let qualified = match argument {
            TypeOrExpr::Type(written) => Some(self.resolve_type_argument(written)?),
            TypeOrExpr::Expr(expr) => self.as_type_name(expr)?,
        };
        match qualified {
            Some(qualified) => Ok(Qualified { requirements: None, ..qualified }),
            None => self.wrong_argument(argument, "a type"),
        }
    }

    fn wrong_argument<T>(&mut self, argument: &TypeOrExpr, wanted: &str) -> Checked<T> {
        let message = format!("this template argument must be {wanted}");
        self.error(&codes::TEMPLATE_ARGUMENTS, argument.span(), message)
    }

    /// The type that `expr` turns out to name, which the parser could not know.
    pub fn as_type_name(&mut self, expr: &ast::Expr<'a>) -> Checked<Option<Qualified>> {
        let ast::ExprKind::Name(path) = expr.kind else { return Ok(None) };
        let Entity::Type(qualified) = self.resolve_path(&path)? else { return Ok(None) };
        Ok(Some(qualified))
    }

    fn number_argument(&mut self, argument: &TypeOrExpr<'a>) -> Checked<Number> {
        let expr = match argument {
            TypeOrExpr::Expr(expr) => **expr,
            TypeOrExpr::Type(ast::Type { kind: TypeKind::Named(path), span, .. }) => {
                ast::Expr { kind: ast::ExprKind::Name(*path), span: *span }
            }
            TypeOrExpr::Type(_) => return self.wrong_argument(argument, "a value"),
        };
        self.constant_number(&expr, "this template argument")
    }

    pub fn integer_argument(&mut self, argument: &TypeOrExpr<'a>) -> Checked<i128> {
        match self.number_argument(argument)?.as_integer() {
            Some(value) => Ok(value),
            None => self.wrong_argument(argument, "an integer"),
        }
    }

    pub fn value_argument(&mut self, argument: &TypeOrExpr<'a>, ty: TypeId) -> Checked<Number> {
        let number = self.number_argument(argument)?;
        self.as_argument_of(number, ty, argument.span())
    }

    fn as_argument_of(&mut self, number: Number, ty: TypeId, span: Span) -> Checked<Number> {
        match self.arithmetic(ty).filter(|numeric| numeric.shape.count() == 1) {
            Some(numeric) if number.scalar().is_float() && !numeric.scalar.is_float() => {
                self.error(&codes::TEMPLATE_ARGUMENTS, span, "this takes an integer, not a float")
            }
            Some(numeric) => Ok(number.convert(numeric.scalar)),
            None => {
                let message =
                    format!("a template's value parameter cannot be `{}`", self.types.name(ty));
                self.error(&codes::TEMPLATE_ARGUMENTS, span, message)
            }
        }
    }

    /// The arguments of `template` as they are written here, and a scope that binds them.
    pub fn bind_written(
        &mut self,
        template: TemplateId,
        written: &'a [TypeOrExpr<'a>],
        span: Span,
    ) -> Checked<(TemplateArgs, ScopeId)> {
        let arguments = self.written_arguments(template, written, span)?;
        self.complete_arguments(template, arguments.into_iter().map(Some), span)
    }

    /// The leading arguments. A value still has the type that it was written with.
    pub fn written_arguments(
        &mut self,
        template: TemplateId,
        written: &'a [TypeOrExpr<'a>],
        span: Span,
    ) -> Checked<TemplateArgs> {
        let (mut params, written) = (self.templates[template].params, self.expand(written)?);
        let mut pack = None;
        // A pack takes all the remaining arguments.
        match params.iter().take(written.len()).position(|param| param.is_pack) {
            Some(at) => (params, pack) = (&params[..at], Some((&params[at], &written[at..]))),
            None => self.require_argument_count(written, 0, params.len(), span)?,
        }
        let is_object = self.is_object_template(template);
        let is_class = matches!(self.templates[template].decl.kind, ast::DeclKind::Struct(_));
        let arguments = params.iter().zip(written).map(|(param, argument)| {
            match (self.template_argument(param, argument)?, argument) {
                (TemplateArg::Type(element), TypeOrExpr::Type(written)) if is_object => {
                    let element = self.with_pragma_order(element, written);
                    let ty = self.without_default_order(element.ty);
                    Ok(TemplateArg::Type(Qualified { ty, ..element }))
                }
                (kept @ TemplateArg::Type(Qualified { ty, .. }), _) if is_class => {
                    self.warn_of_kept_order(ty, argument.span());
                    Ok(kept)
                }
                (other, _) => Ok(other),
            }
        });
        let mut arguments: TemplateArgs = arguments.collect::<Checked<_>>()?;
        if let Some((param, rest)) = pack {
            let elements =
                rest.iter().map(|it| self.template_argument(param, it)).collect::<Checked<_>>()?;
            arguments.push(self.new_pack(elements, span)?);
        }
        Ok(arguments)
    }

    /// Whether it is a resource, whose element `#pragma pack_matrix` reaches.
    fn is_object_template(&self, template: TemplateId) -> bool {
        let super::Template { decl, scope, .. } = self.templates[template];
        matches!(decl.kind, ast::DeclKind::Struct(decl) if self.object_kind(decl, scope).is_some())
    }

    pub(super) fn template_argument(
        &mut self,
        param: &TemplateParam,
        argument: &TypeOrExpr<'a>,
    ) -> Checked<TemplateArg> {
        match param.kind {
            TemplateParamKind::Type { .. } => self.type_argument(argument).map(TemplateArg::Type),
            TemplateParamKind::Value { .. } => self
                .number_argument(argument)
                .map(|number| TemplateArg::Value(number, TypeId::scalar(number.scalar()))),
            TemplateParamKind::Template { .. } => {
                if let Some(path) = super::pattern::path_of(argument)
                    && let entity = self.resolve_name(path)?
                    && let Some(template) = self.as_template(entity)
                {
                    return Ok(TemplateArg::Template(template));
                }
                self.wrong_argument(argument, "a template")
            }
        }
    }

    /// Fills the gaps in `known` with defaults, and converts values to their parameters' types.
    pub(super) fn complete_arguments(
        &mut self,
        template: TemplateId,
        mut known: impl Iterator<Item = Option<TemplateArg>>,
        span: Span,
    ) -> Checked<(TemplateArgs, ScopeId)> {
        let super::Template { params, scope, written_at, .. } = self.templates[template];
        let scope = self.scopes.add_at(scope, ScopeKind::Bindings, written_at);
        let mut arguments = TemplateArgs::new();
        for param in params {
            let argument = match known.next().flatten() {
                Some(argument) => argument,
                None if param.is_pack => self.templates.packs.intern(TemplateArgs::new()),
                None => self.default_argument(template, &arguments, scope, span)?,
            };
            arguments.push(self.bind(scope, param, argument)?);
        }
        Ok((arguments, scope))
    }

    /// The default of the parameter after those that `bindings` binds to `earlier`.
    fn default_argument(
        &mut self,
        template: TemplateId,
        earlier: &[TemplateArg],
        mut bindings: ScopeId,
        span: Span,
    ) -> Checked<TemplateArg> {
        let super::Template { params, scope, written_at, .. } = self.templates[template];
        let param = &params[earlier.len()];
        let Some((header, default)) = self.templates.default_of(template, earlier.len()) else {
            let name = param.name.map_or("", |name| self.name(name.symbol));
            let message = format!("the template parameter `{name}` has no argument");
            return self.error(&codes::TEMPLATE_ARGUMENTS, span, message);
        };
        // Another declaration has its own names for the parameters.
        if !std::ptr::eq(header, params) {
            bindings = self.bind_all(scope, written_at, header, earlier)?;
        }
        self.nested(span, |checker| {
            checker.in_scope(bindings, |checker| checker.template_argument(param, &default))
        })
    }

    /// A scope in `parent` that binds each of `params`.
    pub(super) fn bind_all(
        &mut self,
        parent: ScopeId,
        written_at: DeclPoint,
        params: &[TemplateParam<'a>],
        arguments: &[TemplateArg],
    ) -> Checked<ScopeId> {
        let scope = self.scopes.add_at(parent, ScopeKind::Bindings, written_at);
        for (param, &argument) in params.iter().zip(arguments) {
            self.bind(scope, param, argument)?;
        }
        Ok(scope)
    }

    pub(super) fn bind(
        &mut self,
        scope: ScopeId,
        param: &TemplateParam<'a>,
        mut argument: TemplateArg,
    ) -> Checked<TemplateArg> {
        if param.is_pack {
            return self.bind_pack(scope, param, argument);
        }
        if let (TemplateParamKind::Value { ty, .. }, TemplateArg::Value(number, _)) =
            (param.kind, argument)
        {
            let ty = self.in_scope(scope, |checker| checker.resolve_type(ty))?.ty;
            argument = TemplateArg::Value(self.as_argument_of(number, ty, param.span)?, ty);
        }
        if let Some(name) = param.name {
            self.scopes.set(scope, name, self.as_entity(argument));
        }
        Ok(argument)
    }

    #[cold]
    fn bind_pack(
        &mut self,
        scope: ScopeId,
        param: &TemplateParam<'a>,
        argument: TemplateArg,
    ) -> Checked<TemplateArg> {
        let TemplateArg::Pack(pack) = argument else {
            return self.unexpanded_pack(param.name.ok_or(Reported)?);
        };
        let mut elements = self.templates.packs.elements(pack);
        for (index, element) in (0..).zip(&mut elements) {
            let name = param.name.map(|name| self.element_name(name, index));
            *element =
                self.bind(scope, &TemplateParam { name, is_pack: false, ..*param }, *element)?;
        }
        if let Some(name) = param.name {
            self.scopes.set(scope, name, self.as_entity(argument));
        }
        self.new_pack(elements, param.span)
    }

    fn as_entity(&self, argument: TemplateArg) -> Entity {
        match argument {
            TemplateArg::Type(qualified) => Entity::Type(qualified),
            TemplateArg::Value(number, ty) => Entity::Constant(number, ty),
            TemplateArg::Template(template) => Entity::Template(template),
            TemplateArg::Pack(pack) => {
                Entity::Pack(self.templates.packs.elements(pack).len() as u32)
            }
        }
    }

    pub fn native_argument(&self, argument: TemplateArg) -> TemplateArg {
        match argument {
            TemplateArg::Type(it) => {
                TemplateArg::Type(Qualified { ty: self.types.native(it.ty), ..it })
            }
            TemplateArg::Pack(pack) => {
                self.templates.packs.map(pack, |it| self.native_argument(it))
            }
            other => other,
        }
    }

    pub(super) fn argument_name(&self, argument: TemplateArg) -> String {
        match argument {
            TemplateArg::Type(qualified) => {
                let prefix = if qualified.is_const { "const " } else { "" };
                let suffix = if qualified.is_reference { "&" } else { "" };
                format!("{prefix}{}{suffix}", self.types.name(qualified.ty))
            }
            TemplateArg::Value(number, _) => number.to_string(),
            TemplateArg::Template(template) => self.name(self.templates[template].name).to_owned(),
            TemplateArg::Pack(_) => format!("<{}>", self.argument_list(&[argument])),
        }
    }

    fn argument_list(&self, arguments: &[TemplateArg]) -> String {
        let arguments = self.templates.packs.flatten(arguments).into_iter();
        Vec::from_iter(arguments.map(|it| self.argument_name(self.native_argument(it)))).join(", ")
    }

    /// `name<arguments>`, for messages and for the names of structs.
    pub fn instance_name(&self, template: TemplateId, arguments: &[TemplateArg]) -> String {
        let list = self.argument_list(arguments);
        let list = if list.len() > limits::INSTANCE_NAME_BYTES { "..." } else { &list };
        format!("{}<{list}>", self.name(self.templates[template].name))
    }
}
