//! Definitions that follow their template: the members that are defined outside a class template,
//! and the body of a function template that has a prototype. An instance takes one up when it needs
//! it.

use std::ops::RangeInclusive;

use hlslc_ast::{self as ast, DeclKind, Path};
use hlslc_hir::{FunctionId, StructId};
use hlslc_source::Symbol;

use super::ordering::covers;
use super::table::is_forward_declaration;
use super::{OutOfLine, Pattern, Specialization, Specificity, TemplateId, declared_path, pattern};
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};

/// What tells the members of the definition that an instance has chosen from those of the others.
#[derive(Clone)]
pub struct Mark<'a> {
    /// How specific their patterns are.
    pub specificities: RangeInclusive<Specificity>,
    /// The definition's own pattern, if others fit too.
    pub pattern: Option<Pattern<'a>>,
}

impl Mark<'_> {
    pub const PLAIN: Self =
        Mark { specificities: Specificity::PLAIN..=Specificity::PLAIN, pattern: None };
}

impl<'a> Checker<'a, '_> {
    /// The class template whose member `path` defines, if its qualifier `at` depends on the
    /// parameters.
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
            Some(Entity::Template(class)) => {
                self.index_use(segment.name, Some(scope), Entity::Template(class));
                Ok(Some(class))
            }
            _ => self.unknown_name(segment.name, crate::scope::Role::Type, scope, None),
        }
    }

    /// `template <typename T> R S<T>::member ...`, which each instance takes up when it needs it.
    pub(super) fn declare_out_of_line_member(
        &mut self,
        class: TemplateId,
        template: &ast::Template<'a>,
    ) -> Checked<()> {
        let member = self.out_of_line(template);
        self.templates.add_out_of_line(class, member);
        for id in self.templates.classes(class).to_vec() {
            if self.types[id].is_complete {
                self.define_out_of_line_variable(id, &member);
            }
        }
        Ok(())
    }

    pub(super) fn define_out_of_line_variable(&mut self, id: StructId, member: &OutOfLine<'a>) {
        if let DeclKind::Variables(variables) = member.template.decl.kind
            && let Some(bindings) = self.bind_out_of_line_member(id, member)
        {
            let _ = self.in_scope(bindings, |checker| checker.declare_globals(variables, None));
        }
    }

    /// A scope that binds the parameters of an out-of-line member, if it belongs to the instance
    /// `id`.
    fn bind_out_of_line_member(
        &mut self,
        id: StructId,
        &OutOfLine { template: member, written_at }: &OutOfLine<'a>,
    ) -> Option<ScopeId> {
        let (template, arguments) = self.classes[id].instance.clone()?;
        let pattern =
            declared_path(member.decl)?.qualifiers().iter().find_map(|segment| segment.args)?;
        let Mark { specificities, pattern: chosen } = self.classes[id].mark.clone();
        if !specificities.contains(&Specificity::of_pattern(member.params, pattern)) {
            return None;
        }
        let scope = self.templates[template].scope;
        let pattern = Pattern { params: member.params, arguments: pattern, scope, written_at };
        if let Some(chosen) = chosen.and_then(|it| self.terms_of_pattern(it))
            && let Some(own) = self.terms_of_pattern(pattern)
            && !covers(&chosen, &own)
        {
            return None;
        }
        self.match_pattern(template, pattern, &arguments)
    }

    /// Gives an instance the body that was written after its template's declaration, or outside its
    /// class.
    pub fn find_out_of_line_body(&mut self, function: FunctionId) {
        let state = &self.functions[function];
        if state.definition.is_some() || self.program[function].is_library {
            return;
        }
        let instance = state.instance.clone();
        let owner = instance
            .as_ref()
            .map_or(state.declaration.1, |instance| self.templates[instance.template].scope);
        let mut candidates: Vec<(OutOfLine<'a>, ScopeId)> = self.out_of_line_members(owner);
        if let Some(instance) = &instance {
            let bodies = self.templates.out_of_line(instance.template);
            candidates.extend(bodies.iter().map(|&body| (body, owner)));
        }
        for (OutOfLine { template: member, written_at }, scope) in candidates {
            let DeclKind::Function(decl) = member.decl.kind else { continue };
            let arguments = instance.as_ref().map_or(&[][..], |instance| &instance.arguments);
            if decl.name.name.symbol != self.program[function].name
                || member.params.len() != arguments.len()
                || !member.params.iter().zip(arguments).all(|(param, it)| it.is_kind_of(param))
            {
                continue;
            }
            let attempt = self.attempt(|checker| {
                let bindings = checker.bind_all(scope, written_at, member.params, arguments)?;
                checker.new_function(decl, bindings)
            });
            if let Some(definition) =
                attempt.ok().filter(|&definition| self.same_parameters(function, definition))
            {
                return self.adopt_definition(function, definition);
            }
        }
    }

    /// The definition of `id`, a struct in an instance, that was written outside the class
    /// template. The struct's scope gets that definition's names for the parameters.
    pub(super) fn find_out_of_line_struct(&mut self, id: StructId) -> Option<&'a ast::Struct<'a>> {
        let scope = self.classes[id].scope;
        let members = self.out_of_line_members(self.scopes.parent(scope)?);
        let (decl, bindings) =
            members.into_iter().find_map(|(OutOfLine { template, .. }, bindings)| {
                let DeclKind::Struct(decl) = template.decl.kind else { return None };
                let is_it = self.name(decl.name?.name.symbol) == self.types[id].name;
                (is_it && template.params.is_empty()).then_some((decl, bindings))
            })?;
        self.scopes.move_into(scope, bindings);
        Some(decl)
    }

    /// The partial specializations of `template`, a member of an instance, that stand outside the
    /// class template.
    pub(super) fn out_of_line_specializations(
        &mut self,
        template: TemplateId,
    ) -> Vec<Specialization<'a>> {
        let super::Template { name, scope, .. } = self.templates[template];
        let members = self.out_of_line_members(scope).into_iter();
        let found = members.filter_map(|(OutOfLine { template, written_at }, scope)| {
            let path = declared_path(template.decl).filter(|it| it.name.symbol == name)?;
            let pattern =
                Pattern { params: template.params, arguments: path.args()?, scope, written_at };
            let specialization =
                Specialization { pattern, decl: template.decl, semantic_scope: scope };
            Some(specialization).filter(|it| !is_forward_declaration(it.decl))
        });
        found.collect()
    }

    /// Refuses `template`, a member of an instance, if it is defined outside the class template.
    pub(super) fn refuse_out_of_line_template(&mut self, template: TemplateId) -> Checked<()> {
        let super::Template { name, scope, .. } = self.templates[template];
        let members = self.out_of_line_members(scope);
        let mut paths =
            members.iter().filter_map(|(member, _)| declared_path(member.template.decl));
        let Some(path) = paths.find(|path| path.name.symbol == name && path.args().is_none())
        else {
            return Ok(());
        };
        let message =
            "defining a class template outside the class template around it is not supported";
        self.error(&codes::NOT_SUPPORTED, path.name.span, message)
    }

    /// The members of the struct of `scope` that are defined outside the class template which it is
    /// or lies in. Each is a template of its own parameters only, with a scope that binds the
    /// class's.
    fn out_of_line_members(&mut self, scope: ScopeId) -> Vec<(OutOfLine<'a>, ScopeId)> {
        let Some((id, class, nested)) = self.enclosing_instance(scope) else { return Vec::new() };
        let definitions = self.templates.out_of_line(class).to_vec();
        let members = definitions.into_iter().filter_map(|member| {
            let qualifiers = declared_path(member.template.decl)?.qualifiers().iter().rev();
            let names = qualifiers.take_while(|it| it.args.is_none()).map(|it| it.name.symbol);
            if !names.eq(nested.iter().copied()) {
                return None;
            }
            let bindings = self.bind_out_of_line_member(id, &member)?;
            self.scopes.reparent(bindings, scope);
            let template = match member.template.decl.kind {
                DeclKind::Template(inner) => *inner,
                _ => ast::Template { params: &[], ..member.template },
            };
            Some((OutOfLine { template, ..member }, bindings))
        });
        members.collect()
    }

    /// The instance of a class template that the struct of `scope` is or lies in, and the names of
    /// the structs on the way there.
    fn enclosing_instance(&self, scope: ScopeId) -> Option<(StructId, TemplateId, Vec<Symbol>)> {
        let mut nested = Vec::new();
        for scope in self.scopes.chain(scope) {
            let id = match self.scopes.kind(scope) {
                ScopeKind::Class(id) => id,
                ScopeKind::Bindings => continue,
                _ => break,
            };
            match self.classes[id].instance {
                Some((template, _)) => return Some((id, template, nested)),
                None => nested.push(self.classes[id].decl?.name?.name.symbol),
            }
        }
        None
    }
}
