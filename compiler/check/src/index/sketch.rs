//! Checks, for the index alone, the code that a build reads only when it is needed.
//!
//! A template is sketched by checking it with each parameter bound to `Entity::Error`. Whatever
//! depends on a parameter then fails in silence, as after any error, and all other names are found as
//! usual. A method that nobody calls is checked in one real instance, where more is known.

use hlslc_ast::{self as ast, Decl, DeclKind, Ident, TemplateParam, TemplateParamKind, TypeOrExpr};
use hlslc_hir::FunctionId;
use hlslc_source::Span;
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::{TemplateId, declared_path};

/// What has been checked at least once, by where it is written.
#[derive(Default)]
struct Seen {
    bodies: FxHashSet<Span>,
    heads: FxHashSet<Ident>,
    templates: FxHashSet<Span>,
}

impl<'a> Checker<'a, '_> {
    /// Its errors mean nothing, and the program is afterwards unfit to be lowered.
    pub fn sketch(&mut self) {
        for id in self.classes.keys() {
            if self.classes[id].postponed.is_some() {
                let _ = self.complete_instance(id, Span::NONE);
            }
        }
        let bodies = self.program.functions.values().filter_map(|it| it.body.as_ref());
        let mut seen = Seen { bodies: bodies.map(|(_, span)| *span).collect(), ..Seen::default() };
        let (mut functions, mut templates) = (0, 0);
        // A sketch may declare more of both.
        while functions < self.functions.len() || templates < self.templates.count() {
            if functions < self.functions.len() {
                self.sketch_function(FunctionId::from_u32(functions as u32), &mut seen);
                functions += 1;
            } else {
                self.sketch_template(TemplateId::from_u32(templates as u32), &mut seen);
                templates += 1;
            }
        }
    }

    fn sketch_function(&mut self, function: FunctionId, seen: &mut Seen) {
        if self.program[function].is_library {
            return;
        }
        let (decl, scope) = self.functions[function].declaration;
        let defaults = Vec::from_iter(decl.params.iter().filter_map(|param| param.default));
        if seen.heads.insert(decl.name.name) {
            self.in_scope(scope, |checker| checker.check_for_errors(&defaults));
            self.find_out_of_line_body(function);
        }
        let body = self.functions[function].definition.and_then(|(decl, _)| decl.body);
        if body.is_some_and(|body| seen.bodies.insert(body.span)) {
            self.check_body(function);
        }
    }

    fn sketch_template(&mut self, id: TemplateId, seen: &mut Seen) {
        let template = self.templates[id];
        if self.scopes.is_library(template.scope) || !seen.templates.insert(template.decl.span) {
            return;
        }
        let bindings = self.unbound(template.scope, template.params);
        let members = self.sketch_declaration(template.decl, bindings);
        for specialization in self.templates.partial_specializations(id).to_vec() {
            let pattern = specialization.pattern;
            let bindings = self.unbound(pattern.scope, pattern.params);
            self.sketch_arguments(pattern.arguments, bindings);
            self.sketch_declaration(specialization.decl, bindings);
        }
        for definition in self.templates.out_of_line(id).to_vec() {
            self.sketch_out_of_line(definition.template, members.unwrap_or(template.scope));
        }
    }

    /// A scope in `parent` where `params` are declared, and have no meaning.
    fn unbound(&mut self, parent: ScopeId, params: &[TemplateParam<'a>]) -> ScopeId {
        let scope = self.scopes.add(parent, ScopeKind::Bindings);
        for param in params {
            let written = match param.kind {
                TemplateParamKind::Type { default } => [default.map(TypeOrExpr::Type), None],
                TemplateParamKind::Value { ty, default } => {
                    [Some(TypeOrExpr::Type(ty)), default.map(TypeOrExpr::Expr)]
                }
                TemplateParamKind::Template { default, .. } => {
                    [default.map(TypeOrExpr::Type), None]
                }
            };
            self.sketch_arguments(&Vec::from_iter(written.into_iter().flatten()), scope);
            if let Some(name) = param.name {
                self.scopes.set(scope, name, Entity::Error);
            }
        }
        scope
    }

    fn sketch_arguments(&mut self, arguments: &[TypeOrExpr<'a>], scope: ScopeId) {
        self.in_scope(scope, |checker| checker.index_arguments(arguments));
    }

    /// Returns the scope of the members, if it is a struct.
    fn sketch_declaration(&mut self, decl: &'a Decl<'a>, bindings: ScopeId) -> Option<ScopeId> {
        match decl.kind {
            DeclKind::Struct(definition) => {
                let name = self.name(definition.name?.name.symbol).to_owned();
                let (id, _) = self.add_struct(name, definition.span, bindings);
                let _ = self.define_struct(id, definition);
                return Some(self.classes[id].scope);
            }
            DeclKind::Function(function) => drop(self.new_function(function, bindings)),
            DeclKind::Alias(alias) => drop(self.in_scope(bindings, |it| it.aliased_type(alias))),
            DeclKind::Variables(variables) => {
                let _ = self.in_scope(bindings, |it| it.declare_globals(variables, None));
            }
            _ => {}
        }
        None
    }

    /// `owner` is the scope in which it has been declared before.
    fn sketch_out_of_line(&mut self, template: ast::Template<'a>, owner: ScopeId) {
        let bindings = self.unbound(owner, template.params);
        if let DeclKind::Template(inner) = template.decl.kind {
            return self.sketch_out_of_line(*inner, bindings);
        }
        if let Some(path) = declared_path(template.decl) {
            for arguments in path.qualifiers().iter().filter_map(|segment| segment.args) {
                self.sketch_arguments(arguments, bindings);
            }
            if let Some(earlier) = self.lookup_from(owner, path.name.symbol) {
                self.index_use(path.name, Some(owner), earlier);
            }
        }
        self.sketch_declaration(template.decl, bindings);
    }
}
