//! Class, alias and variable templates.

use hlslc_ast::{self as ast, Decl, DeclKind, Path, TypeOrExpr};
use hlslc_hir::StructId;
use hlslc_source::{Diagnostic, Span};

use super::{
    Late, Pattern, Specialization, TemplateArg, TemplateArgs, TemplateId, declared_path, pattern,
};
use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, ScopeId};
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    pub(super) fn declare_primary(
        &mut self,
        template: &'a ast::Template<'a>,
        path: &Path<'a>,
    ) -> Checked<()> {
        let scope = self.declaring_scope(path)?;
        let Some((Entity::Template(id), earlier)) = self.scopes.get(scope, path.name.symbol) else {
            let id = self.add_template(template, path.name.symbol, scope);
            self.declare_in(scope, path.name, Entity::Template(id))?;
            self.templates[id].horizon = self.scopes.horizon_in(scope);
            return Ok(());
        };
        let known = &mut self.templates[id];
        let agrees = known.params.len() == template.params.len();
        match (is_forward_declaration(known.decl), is_forward_declaration(template.decl)) {
            (_, true) if agrees => {}
            (true, _) if agrees => {
                (known.params, known.decl) = (template.params, template.decl);
                known.horizon = self.scopes.horizon_in(scope);
            }
            _ => return self.redefinition(path.name, earlier),
        }
        Ok(())
    }

    pub(super) fn declare_specialization(
        &mut self,
        template: &'a ast::Template<'a>,
        path: &Path<'a>,
    ) -> Checked<()> {
        let Entity::Template(id) = self.resolve_name(path)? else {
            let message = format!(
                "`{}` is not a template, so it cannot be specialized",
                self.name(path.name.symbol)
            );
            return self.error(&codes::TEMPLATE_ARGUMENTS, path.span(), message);
        };
        let pattern = path.args().unwrap_or_default();
        self.require_argument_count(pattern, 0, self.templates[id].params.len(), path.span())?;
        if is_forward_declaration(template.decl) {
            return Ok(());
        }
        let (scope, horizon) = (self.frame.scope, self.scopes.horizon_in(self.frame.scope));
        let specialization = Specialization {
            pattern: Pattern { params: template.params, arguments: pattern, scope, horizon },
            decl: template.decl,
            home: self.declaring_scope(path)?,
        };
        if !template.params.is_empty() {
            self.templates[id].partial_specializations.push(specialization);
            return Ok(());
        }
        let (arguments, _) = self.bind_written(id, pattern, path.span())?;
        let key = self.specialization_key(id, &arguments);
        self.templates.explicit_specializations.entry(key).or_insert(specialization);
        let instance = self.instantiate(id, pattern, path.span())?;
        if let Some(class) = self.as_struct_id(instance) {
            if self.types[class].is_complete {
                let message = format!(
                    "`{}` is specialized after it was defined or used",
                    self.types[class].name
                );
                return self.error(&codes::REDEFINITION, path.span(), message);
            }
            // It depends on nothing, so its errors are reported even if nobody uses it.
            self.complete_instance(class, Span::NONE)?;
        }
        Ok(())
    }

    fn specialization_key(
        &self,
        template: TemplateId,
        arguments: &[TemplateArg],
    ) -> (TemplateId, TemplateArgs) {
        (template, arguments.iter().map(|&argument| self.plain_argument(argument)).collect())
    }

    /// The template that `entity` is, or of which it is an instance.
    pub fn as_template(&self, entity: Entity) -> Option<TemplateId> {
        match entity {
            Entity::Template(template) => Some(template),
            _ => self.classes[self.as_struct_id(entity)?]
                .instance
                .as_ref()
                .map(|&(template, _)| template),
        }
    }

    /// What `template<written>` names. A struct's members are left for when they are needed.
    pub fn instantiate(
        &mut self,
        template: TemplateId,
        written: &'a [TypeOrExpr<'a>],
        span: Span,
    ) -> Checked<Entity> {
        let (arguments, bindings) = self.bind_written(template, written, span)?;
        let key = (template, arguments);
        if let Some(&entity) = self.templates.instances.get(&key) {
            return Ok(entity);
        }
        self.templates.bindings += 1;
        let mark = self.diagnostics.mark();
        let entity = self.nested(span, |checker| checker.new_instance(&key, bindings, span));
        if !matches!(self.templates[template].decl.kind, DeclKind::Struct(_)) {
            self.add_trail(mark, span, |checker| {
                format!("in `{}`, used here", checker.instance_name(template, &key.1))
            });
        }
        self.templates.instances.insert(key, entity?);
        entity
    }

    fn new_instance(
        &mut self,
        (template, arguments): &(TemplateId, TemplateArgs),
        bindings: ScopeId,
        span: Span,
    ) -> Checked<Entity> {
        let ty = match self.templates[*template].decl.kind {
            DeclKind::Alias(alias) => {
                return self
                    .in_scope(bindings, |checker| checker.aliased_type(alias))
                    .map(Entity::Type);
            }
            DeclKind::Struct(decl) => match self.object_kind(decl, bindings) {
                Some(kind) => {
                    self.declare_object(kind, decl, bindings, Some((*template, arguments)), span)?
                }
                None => {
                    let (id, ty) = self.add_struct(
                        self.instance_name(*template, arguments),
                        decl.span,
                        bindings,
                    );
                    self.classes[id].instance = Some((*template, arguments.clone()));
                    self.associate_arguments(id, arguments);
                    self.templates[*template].classes.push(id);
                    ty
                }
            },
            _ => return self.variable_instance(*template, arguments, span),
        };
        Ok(Entity::Type(Qualified::plain(ty)))
    }

    fn variable_instance(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArg],
        span: Span,
    ) -> Checked<Entity> {
        let (_, decl, bindings) = self.choose_definition(template, arguments, span)?;
        let DeclKind::Variables(variables) = decl.kind else { return Err(Reported) };
        self.in_scope(bindings, |checker| checker.declare_globals(variables, None))?;
        self.scopes
            .get(bindings, self.templates[template].name)
            .map(|(entity, _)| entity)
            .ok_or(Reported)
    }

    /// Checks the members of a class template's instance, or of a struct in one, if they still wait.
    pub fn complete_instance(&mut self, id: StructId, span: Span) -> Checked<()> {
        let class = &self.classes[id];
        if class.decl.is_some() || class.is_broken {
            return Ok(());
        }
        let mark = self.diagnostics.mark();
        let result = match (class.instance.clone(), class.postponed) {
            (Some((template, arguments)), _) => {
                self.nested(span, |checker| checker.define_instance(id, template, &arguments, span))
            }
            (None, Some(decl)) => self.nested(span, |checker| checker.define_struct(id, decl)),
            (None, None) => return Ok(()),
        };
        self.classes[id].is_broken |= result.is_err();
        self.add_trail(mark, span, |checker| {
            format!("in `{}`, needed here", checker.types[id].name)
        });
        self.keep_errors(mark);
        result
    }

    fn define_instance(
        &mut self,
        id: StructId,
        template: TemplateId,
        arguments: &[TemplateArg],
        span: Span,
    ) -> Checked<()> {
        let (specificity, decl, bindings) = self.choose_definition(template, arguments, span)?;
        self.classes[id].specificity = specificity;
        let DeclKind::Struct(decl) = decl.kind else { return Ok(()) };
        let scope = self.classes[id].scope;
        self.scopes[scope].parent = Some(bindings);
        self.scopes[scope].horizon = self.scopes[bindings].horizon;
        self.define_struct(id, decl)?;
        for late in self.templates[template].late.clone() {
            self.define_late_variable(id, &late);
        }
        Ok(())
    }

    /// The most specific specialization that fits `arguments`, or else the primary template, with its
    /// specificity and a scope that binds its parameters.
    fn choose_definition(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArg],
        span: Span,
    ) -> Checked<(usize, &'a Decl<'a>, ScopeId)> {
        let key = self.specialization_key(template, arguments);
        let candidates = match self.templates.explicit_specializations.get(&key) {
            Some(&explicit) => vec![explicit],
            None => self.templates[template].partial_specializations.clone(),
        };
        let mut fitting = Vec::new();
        for Specialization { pattern, decl, home } in candidates {
            if let Some(bindings) = self.match_pattern(template, pattern, arguments) {
                self.scopes[bindings].parent = Some(home);
                let written = pattern.arguments.iter().copied();
                fitting.push((pattern::specificity(pattern.params, written), decl, bindings));
            }
        }
        fitting.sort_by_key(|&(specificity, ..)| std::cmp::Reverse(specificity));
        match fitting[..] {
            [] => {
                let super::Template { params, decl, scope, horizon, .. } = self.templates[template];
                Ok((0, decl, self.bind_all(scope, horizon, params, arguments)?))
            }
            [(best, first, _), (next, second, _), ..] if best == next => {
                let message = format!(
                    "several specializations fit `{}`",
                    self.instance_name(template, arguments)
                );
                self.report(
                    Diagnostic::new(&codes::AMBIGUOUS, span, message)
                        .label(first.span, "this one")
                        .label(second.span, "and this one"),
                )
            }
            [best, ..] => Ok(best),
        }
    }

    /// The class template whose member `path` defines, if its qualifier `at` depends on the parameters.
    pub(super) fn dependent_class(
        &mut self,
        template: &ast::Template<'a>,
        path: &Path<'a>,
        at: usize,
    ) -> Checked<Option<TemplateId>> {
        let segment = path.qualifiers()[at];
        if !segment
            .args
            .unwrap_or_default()
            .iter()
            .any(|argument| pattern::mentions(template.params, argument))
        {
            return Ok(None);
        }
        let scope = self
            .resolve_qualifiers(path.global, &path.qualifiers()[..at])?
            .unwrap_or(self.frame.scope);
        match self.lookup_from(scope, segment.name.symbol) {
            Some(Entity::Template(class)) => Ok(Some(class)),
            _ => self.unknown_name(segment.name.symbol, segment.name.span, scope, None),
        }
    }

    /// `template <typename T> R S<T>::member ...`, which each instance takes up when it needs it.
    pub(super) fn declare_late_member(
        &mut self,
        class: TemplateId,
        template: &ast::Template<'a>,
    ) -> Checked<()> {
        let late = self.late(template);
        self.templates[class].late.push(late);
        for id in self.templates[class].classes.clone() {
            if self.types[id].is_complete {
                self.define_late_variable(id, &late);
            }
        }
        Ok(())
    }

    fn define_late_variable(&mut self, id: StructId, late: &Late<'a>) {
        if let DeclKind::Variables(variables) = late.template.decl.kind
            && let Some(bindings) = self.bind_late_member(id, late)
        {
            let _ = self.in_scope(bindings, |checker| checker.declare_globals(variables, None));
        }
    }

    /// A scope that binds the parameters of a late member, if it belongs to the instance `id`.
    pub(super) fn bind_late_member(
        &mut self,
        id: StructId,
        &Late { template: late, horizon }: &Late<'a>,
    ) -> Option<ScopeId> {
        let (template, arguments) = self.classes[id].instance.clone()?;
        let pattern =
            declared_path(late.decl)?.qualifiers().iter().find_map(|segment| segment.args)?;
        // No two definitions that fit one instance are equally specific.
        if pattern::specificity(late.params, pattern.iter().copied())
            != self.classes[id].specificity
        {
            return None;
        }
        let scope = self.templates[template].scope;
        let pattern = Pattern { params: late.params, arguments: pattern, scope, horizon };
        self.match_pattern(template, pattern, &arguments)
    }
}

fn is_forward_declaration(decl: &Decl) -> bool {
    matches!(decl.kind, DeclKind::Struct(ast::Struct { members: None, .. }))
}
