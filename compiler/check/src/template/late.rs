//! Definitions that follow their template: the members that are defined outside a class template, and
//! the body of a function template that has a prototype. An instance takes one up when it needs it.

use hlslc_ast::{self as ast, DeclKind, Path};
use hlslc_hir::{FunctionId, StructId};
use hlslc_source::Symbol;

use super::{Late, Pattern, TemplateId, declared_path, pattern};
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};

impl<'a> Checker<'a, '_> {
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

    pub(super) fn define_late_variable(&mut self, id: StructId, late: &Late<'a>) {
        if let DeclKind::Variables(variables) = late.template.decl.kind
            && let Some(bindings) = self.bind_late_member(id, late)
        {
            let _ = self.in_scope(bindings, |checker| checker.declare_globals(variables, None));
        }
    }

    /// A scope that binds the parameters of a late member, if it belongs to the instance `id`.
    fn bind_late_member(
        &mut self,
        id: StructId,
        &Late { template: late, horizon }: &Late<'a>,
    ) -> Option<ScopeId> {
        let (template, arguments) = self.classes[id].instance.clone()?;
        let pattern =
            declared_path(late.decl)?.qualifiers().iter().find_map(|segment| segment.args)?;
        // No two definitions that fit one instance are equally specific.
        let specificity = pattern::specificity(late.params, pattern.iter().copied());
        if !self.classes[id].specificities.contains(&specificity) {
            return None;
        }
        let scope = self.templates[template].scope;
        let pattern = Pattern { params: late.params, arguments: pattern, scope, horizon };
        self.match_pattern(template, pattern, &arguments)
    }

    /// Gives an instance the body that was written after its template's declaration, or outside its class.
    pub fn find_late_definition(&mut self, function: FunctionId) {
        let state = &self.functions[function];
        if state.definition.is_some() || self.program[function].is_library {
            return;
        }
        let instance = state.instance.clone();
        let home = instance
            .as_ref()
            .map_or(state.declaration.1, |instance| self.templates[instance.template].scope);
        let mut candidates: Vec<(Late<'a>, ScopeId)> = self.late_members(home);
        if let Some(instance) = &instance {
            candidates
                .extend(self.templates[instance.template].late.iter().map(|&late| (late, home)));
        }
        for (Late { template: late, horizon }, scope) in candidates {
            let DeclKind::Function(decl) = late.decl.kind else { continue };
            let arguments = instance.as_ref().map_or(&[][..], |instance| &instance.arguments);
            if decl.name.name.symbol != self.program[function].name
                || late.params.len() != arguments.len()
                || !late.params.iter().zip(arguments).all(|(param, it)| it.is_kind_of(param))
            {
                continue;
            }
            let attempt = self.attempt(|checker| {
                let bindings = checker.bind_all(scope, horizon, late.params, arguments)?;
                checker.new_function(decl, bindings)
            });
            if let Some(definition) =
                attempt.ok().filter(|&definition| self.same_parameters(function, definition))
            {
                return self.adopt_definition(function, definition);
            }
        }
    }

    /// The definition of `id`, a struct in an instance, that was written outside the class template. The
    /// struct's scope gets that definition's names for the parameters.
    pub(super) fn find_late_struct(&mut self, id: StructId) -> Option<&'a ast::Struct<'a>> {
        let scope = self.classes[id].scope;
        let (decl, bindings) = self.late_members(self.scopes[scope].parent?).into_iter().find_map(
            |(Late { template, .. }, bindings)| {
                let DeclKind::Struct(decl) = template.decl.kind else { return None };
                let is_it = self.name(decl.name?.name.symbol) == self.types[id].name;
                (is_it && template.params.is_empty()).then_some((decl, bindings))
            },
        )?;
        self.scopes.move_into(scope, bindings);
        Some(decl)
    }

    /// Refuses `template`, a member of an instance, if it is defined outside the class template.
    pub(super) fn refuse_late_template(&mut self, template: TemplateId) -> Checked<()> {
        let super::Template { name, scope, .. } = self.templates[template];
        let late = self.late_members(scope);
        let mut paths = late.iter().filter_map(|(late, _)| declared_path(late.template.decl));
        let Some(path) = paths.find(|path| path.name.symbol == name) else { return Ok(()) };
        let message =
            "defining a class template outside the class template around it is not supported";
        self.error(&codes::NOT_SUPPORTED, path.name.span, message)
    }

    /// The members of the struct of `scope` that are defined outside the class template which it is or
    /// lies in. Each is a template of its own parameters only, with a scope that binds the class's.
    fn late_members(&mut self, scope: ScopeId) -> Vec<(Late<'a>, ScopeId)> {
        let Some((id, class, nested)) = self.enclosing_instance(scope) else { return Vec::new() };
        let members = self.templates[class].late.clone().into_iter().filter_map(|late| {
            let qualifiers = declared_path(late.template.decl)?.qualifiers().iter().rev();
            let written = qualifiers.take_while(|it| it.args.is_none()).map(|it| it.name.symbol);
            if !written.eq(nested.iter().copied()) {
                return None;
            }
            let bindings = self.bind_late_member(id, &late)?;
            self.scopes[bindings].parent = Some(scope);
            let template = match late.template.decl.kind {
                DeclKind::Template(inner) => *inner,
                _ => ast::Template { params: &[], ..late.template },
            };
            Some((Late { template, ..late }, bindings))
        });
        members.collect()
    }

    /// The instance of a class template that the struct of `scope` is or lies in, and the names of the
    /// structs on the way there.
    fn enclosing_instance(&self, scope: ScopeId) -> Option<(StructId, TemplateId, Vec<Symbol>)> {
        let mut nested = Vec::new();
        for scope in self.scopes.chain(scope) {
            let id = match self.scopes[scope].kind {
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
