//! Class, alias and variable templates.

use hlslc_ast::{self as ast, Decl, DeclKind, Path, TypeOrExpr};
use hlslc_hir::StructId;
use hlslc_source::{Diagnostic, Span};

use super::ordering::keep_most_specialized;
use super::pack::Item;
use super::table::is_forward_declaration;
use super::{Mark, Pattern, Specialization, Specificity, TemplateArg, TemplateArgs, TemplateId};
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
        if let Some(pack) = template.params.iter().rev().skip(1).find(|param| param.is_pack) {
            self.declare_failed(path.name);
            let message = "only the last parameter of this template can be a pack";
            return self.error(&codes::PACK, pack.span, message);
        }
        let scope = self.declaring_scope(path)?;
        let Some((Entity::Template(id), earlier)) = self.scopes.get(scope, path.name.symbol) else {
            let id =
                self.templates.add(template, path.name.symbol, scope, Vec::new(), &mut self.scopes);
            self.declare_in(scope, path.name, Entity::Template(id))?;
            self.templates.set_written_at(id, self.scopes.current_point(scope));
            return Ok(());
        };
        self.index_redeclaration(path.name, earlier);
        if !self.templates.redeclare(id, template, self.scopes.current_point(scope)) {
            return self.redefinition(path.name, earlier);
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
        if let Some(early) = pattern.iter().rev().skip(1).find(|it| it.pattern().is_some()) {
            let message = "only the last argument of a specialization can be an expansion";
            return self.error(&codes::PACK, early.span(), message);
        }
        let params = self.templates[id].params;
        if params.last().is_none_or(|last| !last.is_pack) {
            let expansions = pattern.iter().filter(|it| it.pattern().is_some()).count();
            self.require_argument_count(&pattern[expansions..], 0, params.len(), path.span())?;
        }
        if is_forward_declaration(template.decl) {
            return Ok(());
        }
        let (scope, written_at) = (self.frame.scope, self.scopes.current_point(self.frame.scope));
        let specialization = Specialization {
            pattern: Pattern { params: template.params, arguments: pattern, scope, written_at },
            decl: template.decl,
            semantic_scope: self.declaring_scope(path)?,
        };
        if !template.params.is_empty() {
            self.templates.add_partial_specialization(id, specialization);
            return Ok(());
        }
        let (arguments, _) = self.bind_written(id, pattern, path.span())?;
        let key = self.specialization_key(id, &arguments);
        self.templates.add_explicit_specialization(key, specialization);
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
        if let Some(entity) = self.templates.instance(&key) {
            return Ok(entity);
        }
        self.templates.count_instance();
        let mark = self.context.diagnostics.mark();
        let entity = self.nested(span, |checker| checker.new_instance(&key, bindings, span));
        if !matches!(self.templates[template].decl.kind, DeclKind::Struct(_)) {
            self.add_backtrace(mark, span, |checker| {
                format!("in `{}`, used here", checker.instance_name(template, &key.1))
            });
        }
        self.templates.add_instance(key, entity?);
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
                    let ty = self.declare_object(
                        kind,
                        decl,
                        bindings,
                        Some((*template, arguments)),
                        span,
                    )?;
                    // An object's type keeps no qualifier of its element, so the object takes this
                    // one.
                    let is_volatile =
                        matches!(arguments[..], [TemplateArg::Type(it), ..] if it.is_volatile);
                    return Ok(Entity::Type(Qualified { is_volatile, ..Qualified::plain(ty) }));
                }
                None => {
                    let (id, ty) = self.add_struct(
                        self.instance_name(*template, arguments),
                        decl.span,
                        bindings,
                    );
                    self.classes[id].instance = Some((*template, arguments.clone()));
                    self.associate_arguments(id, arguments);
                    self.templates.add_class(*template, id);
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
        let DeclKind::Variables(variables) = decl.kind else {
            let message = "a variable template can be specialized only by a variable";
            let error = Diagnostic::new(&codes::TEMPLATE_ARGUMENTS, span, message);
            return self.report(error.label(decl.span, "this is chosen"));
        };
        self.in_scope(bindings, |checker| checker.declare_globals(variables, None))?;
        self.scopes
            .get(bindings, self.templates[template].name)
            .map(|(entity, _)| entity)
            .ok_or(Reported)
    }

    /// Checks the members of a class template's instance, or of a struct in one, if they still
    /// wait.
    pub fn complete_instance(&mut self, id: StructId, span: Span) -> Checked<()> {
        let class = &self.classes[id];
        // Without a definition, its only field is the mark of an earlier failure.
        if class.decl.is_some() || !self.types[id].fields.is_empty() {
            return Ok(());
        }
        let mark = self.context.diagnostics.mark();
        let result = self.outside_attempts(|checker| checker.define_postponed(id, span));
        self.add_backtrace(mark, span, |checker| {
            format!("in `{}`, needed here", checker.types[id].name)
        });
        result.or_else(|Reported| {
            self.add_error_field(id, span);
            self.follow_on_error()
        })
    }

    fn define_postponed(&mut self, id: StructId, span: Span) -> Checked<()> {
        let class = &self.classes[id];
        if let Some((template, arguments)) = class.instance.clone() {
            return self.nested(span, |it| it.define_instance(id, template, &arguments, span));
        }
        match class.postponed.or_else(|| self.find_out_of_line_struct(id)) {
            Some(decl) => self.nested(span, |checker| checker.define_struct(id, decl)),
            None => Ok(()),
        }
    }

    fn define_instance(
        &mut self,
        id: StructId,
        template: TemplateId,
        arguments: &[TemplateArg],
        span: Span,
    ) -> Checked<()> {
        let (mark, decl, bindings) = self.choose_definition(template, arguments, span)?;
        self.classes[id].mark = mark;
        let DeclKind::Struct(decl) = decl.kind else { return Ok(()) };
        if decl.members.is_none() {
            self.refuse_out_of_line_template(template)?;
        }
        self.scopes.move_into(self.classes[id].scope, bindings);
        self.define_struct(id, decl)?;
        for member in self.templates.out_of_line(template).to_vec() {
            self.define_out_of_line_variable(id, &member);
        }
        Ok(())
    }

    /// The most specific specialization that fits `arguments`, or else the primary template, with
    /// the mark of its out-of-line members and a scope that binds its parameters.
    fn choose_definition(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArg],
        span: Span,
    ) -> Checked<(Mark<'a>, &'a Decl<'a>, ScopeId)> {
        let key = self.specialization_key(template, arguments);
        let mut candidates = self.templates.specializations(&key);
        let is_explicit = candidates.first().is_some_and(|it| it.pattern.params.is_empty());
        if !is_explicit {
            candidates.extend(self.out_of_line_specializations(template));
        }
        let mut fitting = Vec::new();
        for Specialization { pattern, decl, semantic_scope } in candidates {
            if let Some(bindings) = self.match_pattern(template, pattern, arguments) {
                self.scopes.reparent(bindings, semantic_scope);
                let specificity = Specificity::of_pattern(pattern.params, pattern.arguments);
                fitting.push((specificity, pattern, decl, bindings));
            }
        }
        let has_rivals = fitting.len() > 1;
        if has_rivals {
            let with_terms = fitting.into_iter().map(|it| (self.terms_of_pattern(it.1), it));
            fitting = keep_most_specialized(with_terms.collect());
        }
        fitting.sort_by_key(|&(specificity, ..)| std::cmp::Reverse(specificity));
        match fitting[..] {
            [] => {
                let super::Template { params, decl, scope, written_at, .. } =
                    self.templates[template];
                let own = Specificity::of_primary(params);
                let mark = Mark { specificities: own..=own, pattern: None };
                Ok((mark, decl, self.bind_all(scope, written_at, params, arguments)?))
            }
            [(best, _, first, _), (next, _, second, _), ..] if best == next => {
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
            // With no rival, a member may spell the pattern otherwise: with an alias, or without a
            // default.
            [(only, _, decl, bindings)] if !is_explicit && !has_rivals => {
                let specificities = only.respelt()..=Specificity::GREATEST;
                Ok((Mark { specificities, pattern: None }, decl, bindings))
            }
            [(best, pattern, decl, bindings), ..] => {
                let pattern = has_rivals.then_some(pattern);
                Ok((Mark { specificities: best..=best, pattern }, decl, bindings))
            }
        }
    }
}
