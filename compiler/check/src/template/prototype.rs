//! Which prototype the definition of a function template belongs to.

use std::iter::zip;
use std::mem::discriminant;

use hlslc_ast::{
    self as ast, DeclKind, Dim, ExprKind, Modifiers, Path, TemplateParam, TemplateParamKind,
    TypeOrExpr,
};

use super::TemplateId;
use super::pattern::{children, mentions, parameter_named, path_of};
use crate::checker::Checker;
use crate::overloads::OverloadSetId;
use crate::scope::{Entity, ScopeId};

/// The parameters of two declarations, whose names may differ.
#[derive(Clone, Copy)]
struct Headers<'p, 'a>(&'p [TemplateParam<'a>], &'p [TemplateParam<'a>]);

impl<'a> Checker<'a, '_> {
    /// The template of `set` that `function` defines.
    pub(super) fn prototype_in(
        &mut self,
        set: OverloadSetId,
        params: &[TemplateParam<'a>],
        function: &ast::Function<'a>,
    ) -> Option<TemplateId> {
        let mut fitting: Vec<TemplateId> = self.overloads.templates(set).collect();
        fitting.retain(|&id| {
            !self.templates.is_defined(id) && self.has_parameters_of(id, params, function)
        });
        let has_same_result = |&id: &TemplateId| {
            let headers = Headers(self.templates[id].params, params);
            headers.same_conditions(self.templates.function_of(id).result, function.result)
        };
        if let Some(id) = fitting.iter().copied().find(has_same_result) {
            return Some(id);
        }
        // The result may be another spelling of the same type, as it must be if nothing new is
        // declared.
        let [only] = fitting[..] else { return None };
        let is_respelt = function.name.is_qualified()
            || self.alias_named(self.templates.function_of(only).result)
                != self.alias_named(function.result);
        is_respelt.then_some(only)
    }

    /// The alias template of which `written` is an instance.
    fn alias_named(&mut self, written: &'a ast::Type<'a>) -> Option<TemplateId> {
        let ast::TypeKind::Named(path) = &written.kind else { return None };
        let Ok(Entity::Template(id)) = self.attempt(|checker| checker.resolve_name(path)) else {
            return None;
        };
        matches!(self.templates[id].decl.kind, DeclKind::Alias(_)).then_some(id)
    }

    fn has_parameters_of(
        &mut self,
        template: TemplateId,
        params: &[TemplateParam<'a>],
        function: &ast::Function<'a>,
    ) -> bool {
        let (known, scope) = (self.templates.function_of(template), self.templates[template].scope);
        let headers = Headers(self.templates[template].params, params);
        let is_output = |param: &ast::Param| param.ty.modifiers.contains(Modifiers::OUT);
        known.is_const == function.is_const
            && all_same(headers.0, headers.1, |a, b| headers.same_parameter(a, b))
            && all_same(known.params, function.params, |a, b| {
                is_output(a) == is_output(b)
                    && a.is_pack == b.is_pack
                    && all_same(a.dims, b.dims, |a, b| headers.same_length(a, b))
                    && self.same_written_type(scope, headers, a.ty, b.ty)
            })
    }

    /// Types that depend on no parameter are compared by their meaning, and others by their
    /// spelling.
    fn same_written_type(
        &mut self,
        scope: ScopeId,
        headers: Headers,
        a: &'a ast::Type<'a>,
        b: &'a ast::Type<'a>,
    ) -> bool {
        let (left, right) = (TypeOrExpr::Type(a), TypeOrExpr::Type(b));
        if mentions(headers.0, &left) || mentions(headers.1, &right) {
            return headers.same(&left, &right);
        }
        let resolved = self.attempt(|checker| {
            checker.in_scope(scope, |it| Ok((it.resolve_type(a)?.ty, it.resolve_type(b)?.ty)))
        });
        resolved.map_or_else(|_| headers.same(&left, &right), |(a, b)| self.types.same(a, b))
    }
}

impl Headers<'_, '_> {
    fn same_parameter(self, a: &TemplateParam, b: &TemplateParam) -> bool {
        match (a.kind, b.kind) {
            _ if a.is_pack != b.is_pack => false,
            (TemplateParamKind::Value { ty: a, .. }, TemplateParamKind::Value { ty: b, .. }) => {
                self.same_conditions(a, b)
            }
            (a, b) => discriminant(&a) == discriminant(&b),
        }
    }

    /// Outside the function's parameters, only types like `enable_if<...>::type` tell templates
    /// apart.
    fn same_conditions(self, a: &ast::Type, b: &ast::Type) -> bool {
        let (a, b) = (TypeOrExpr::Type(a), TypeOrExpr::Type(b));
        !mentions(self.0, &a) || !mentions(self.1, &b) || self.same(&a, &b)
    }

    /// A length that depends on no parameter is told apart only as a literal.
    fn same_length(self, a: &Dim, b: &Dim) -> bool {
        let Some((a, b)) = a.len.zip(b.len) else { return a.len.is_none() == b.len.is_none() };
        let is_literal = |it: &ast::Expr| matches!(it.kind, ExprKind::Literal(_));
        let (left, right) = (TypeOrExpr::Expr(a), TypeOrExpr::Expr(b));
        let is_comparable =
            is_literal(a) && is_literal(b) || mentions(self.0, &left) || mentions(self.1, &right);
        !is_comparable || self.same(&left, &right)
    }

    /// Whether the two are spelt alike, but for the names of parameters and namespaces.
    fn same(self, a: &TypeOrExpr, b: &TypeOrExpr) -> bool {
        let same_head = match (path_of(a), path_of(b), a, b) {
            (Some(a), Some(b), ..) => self.same_name(a, b),
            (None, None, TypeOrExpr::Expr(a), TypeOrExpr::Expr(b)) => same_operation(a, b),
            (a, b, ..) => a.is_none() && b.is_none(),
        };
        same_head && all_same(&children(a), &children(b), |a, b| self.same(a, b))
    }

    fn same_name<'p>(self, a: &Path<'p>, b: &Path<'p>) -> bool {
        let templates = |path: &Path<'p>| {
            path.qualifiers().iter().filter(|it| it.args.is_some()).map(|it| it.name.symbol)
        };
        match (parameter_named(self.0, a), parameter_named(self.1, b)) {
            (None, None) => a.name.symbol == b.name.symbol && templates(a).eq(templates(b)),
            (a, b) => a == b,
        }
    }
}

fn same_operation(a: &ast::Expr, b: &ast::Expr) -> bool {
    match (a.kind, b.kind) {
        (
            ExprKind::Literal(ast::Literal::Int { value: a, .. }),
            ExprKind::Literal(ast::Literal::Int { value: b, .. }),
        ) => a == b,
        (ExprKind::Literal(a), ExprKind::Literal(b)) => a == b,
        (ExprKind::Unary { op: a, .. }, ExprKind::Unary { op: b, .. }) => a == b,
        (ExprKind::Binary { op: a, .. }, ExprKind::Binary { op: b, .. }) => a == b,
        (a, b) => discriminant(&a) == discriminant(&b),
    }
}

fn all_same<'t, T>(a: &'t [T], b: &'t [T], mut same: impl FnMut(&'t T, &'t T) -> bool) -> bool {
    a.len() == b.len() && zip(a, b).all(|(a, b)| same(a, b))
}
