//! The names that a syntax tree declares, and its attributes and annotations.

use hlslc_ast::{
    self as ast, AnnotationKind, Condition, Decl, DeclKind, Ident, Stmt, StmtKind,
    TemplateParamKind, TypeKind,
};
use hlslc_source::{Span, Symbol};

use super::{Declaration, Kind, Meaning, Notes, Occurrence};

impl Notes {
    /// `unnamed` is the empty name.
    pub(crate) fn add_declarations(&mut self, decls: &[Decl], unnamed: Symbol) {
        Walk { notes: self, unnamed, parent: None, variables: Kind::Global }.decls(decls);
    }
}

struct Walk<'n> {
    notes: &'n mut Notes,
    unnamed: Symbol,
    parent: Option<usize>,
    /// What a variable is here.
    variables: Kind,
}

impl Walk<'_> {
    fn declare(&mut self, name: Ident, kind: Kind, is_definition: bool) -> Option<usize> {
        if name.symbol == self.unnamed {
            return self.parent;
        }
        self.notes.declarations.push(Declaration {
            name,
            kind,
            parent: self.parent,
            is_definition,
        });
        Some(self.notes.declarations.len() - 1)
    }

    fn inside(&mut self, parent: Option<usize>, variables: Kind) -> Walk<'_> {
        Walk { notes: self.notes, unnamed: self.unnamed, parent, variables }
    }

    fn decls(&mut self, decls: &[Decl]) {
        decls.iter().for_each(|decl| self.decl(decl));
    }

    fn decl(&mut self, decl: &Decl) {
        match decl.kind {
            DeclKind::Variables(variables) => self.declarators(variables, self.variables),
            DeclKind::Typedef(typedef) => self.declarators(typedef, Kind::Alias),
            DeclKind::Alias(alias) => {
                self.attributes(alias.attrs);
                self.declare(alias.name, Kind::Alias, true);
                self.ty(alias.ty);
            }
            DeclKind::Function(function) => self.function(function),
            DeclKind::Struct(definition) => self.structure(definition),
            DeclKind::Enum(definition) => self.enumeration(definition),
            DeclKind::Buffer(buffer) => {
                self.attributes(buffer.attrs);
                self.annotations(buffer.annotations);
                let parent = self.declare(buffer.name, Kind::Buffer, true);
                self.inside(parent, Kind::Global).decls(buffer.members);
            }
            DeclKind::Namespace(namespace) => {
                let parent = namespace.name.and_then(|it| self.declare(it, Kind::Namespace, true));
                self.inside(parent.or(self.parent), Kind::Global).decls(namespace.decls);
            }
            DeclKind::NamespaceAlias { name, .. } => {
                self.declare(name, Kind::Namespace, true);
            }

            DeclKind::Using(path) => {
                self.declare(path.name, Kind::Alias, false);
            }
            DeclKind::Template(template) => {
                self.template_parameters(template.params);
                self.decl(template.decl);
            }
            DeclKind::Instantiation(_)
            | DeclKind::UsingNamespace(_)
            | DeclKind::StaticAssert { .. }
            | DeclKind::Access(_)
            | DeclKind::Error(_) => {}
        }
    }

    fn template_parameters(&mut self, params: &[ast::TemplateParam]) {
        for param in params {
            if let TemplateParamKind::Template { params, .. } = param.kind {
                self.template_parameters(params);
            }
            param.name.and_then(|name| self.declare(name, Kind::TemplateParameter, true));
        }
    }

    fn declarators(&mut self, variables: &ast::Variables, kind: Kind) {
        self.attributes(variables.attrs);
        self.ty(variables.ty);
        for declarator in variables.declarators {
            self.attributes(declarator.attrs);
            self.annotations(declarator.annotations);
            self.declare(declarator.name.name, kind, true);
        }
    }

    fn ty(&mut self, ty: &ast::Type) {
        match ty.kind {
            TypeKind::Struct(definition) => self.structure(definition),
            TypeKind::Enum(definition) => self.enumeration(definition),
            _ => {}
        }
    }

    fn structure(&mut self, definition: &ast::Struct) {
        self.attributes(definition.attrs);
        let is_definition = definition.members.is_some();
        let own = definition.name.and_then(|it| self.declare(it.name, Kind::Struct, is_definition));
        self.inside(own.or(self.parent), Kind::Field).decls(definition.members.unwrap_or_default());
    }

    fn enumeration(&mut self, definition: &ast::Enum) {
        self.attributes(definition.attrs);
        let is_definition = definition.enumerators.is_some();
        let own = definition.name.and_then(|name| self.declare(name, Kind::Enum, is_definition));
        let mut inside = self.inside(own.or(self.parent), Kind::Enumerator);
        for enumerator in definition.enumerators.unwrap_or_default() {
            inside.declare(enumerator.name, Kind::Enumerator, true);
        }
    }

    fn function(&mut self, function: &ast::Function) {
        self.attributes(function.attrs);
        self.annotations(function.annotations);
        self.ty(function.result);
        let kind = if self.variables == Kind::Field { Kind::Method } else { Kind::Function };
        let own = self.declare(function.name.name, kind, function.body.is_some());
        let mut inside = self.inside(own, Kind::Local);
        for param in function.params {
            inside.attributes(param.attrs);
            inside.annotations(param.annotations);
            param.name.and_then(|name| inside.declare(name, Kind::Parameter, true));
        }
        inside.statements(function.body.map_or(&[], |body| body.stmts));
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.statement(stmt));
    }

    fn statement(&mut self, stmt: &Stmt) {
        self.attributes(stmt.attrs);
        match stmt.kind {
            StmtKind::Decl(decl) => self.decl(decl),
            StmtKind::Block(stmts) => self.statements(stmts),
            StmtKind::If { condition, then, otherwise } => {
                self.condition(condition);
                [then].into_iter().chain(otherwise).for_each(|arm| self.statement(arm));
            }
            StmtKind::Switch { selector, body } => {
                self.condition(selector);
                self.statements(body);
            }
            StmtKind::While { condition, body } | StmtKind::DoWhile { body, condition } => {
                self.condition(condition);
                self.statement(body);
            }
            StmtKind::For(written) => {
                self.statement(&written.init);
                written.condition.into_iter().for_each(|condition| self.condition(condition));
                self.statement(&written.body);
            }
            _ => {}
        }
    }

    fn condition(&mut self, condition: Condition) {
        if let Condition::Variable(variables) = condition {
            self.declarators(variables, Kind::Local);
        }
    }

    fn attributes(&mut self, attrs: &[ast::Attribute]) {
        for name in attrs.iter().flat_map(|it| it.namespace.into_iter().chain([it.name])) {
            self.built_in(name, Meaning::Attribute);
        }
    }

    fn annotations(&mut self, annotations: &[ast::Annotation]) {
        for annotation in annotations {
            let name = match annotation.kind {
                AnnotationKind::Semantic(name) => name,
                _ => Ident { symbol: self.unnamed, span: annotation.span },
            };
            self.built_in(name, Meaning::Annotation);
        }
    }

    fn built_in(&mut self, name: Ident, meaning: Meaning) {
        let occurrence = Occurrence { name, declared_at: Span::NONE, meaning, is_candidate: false };
        self.notes.occurrences.push(occurrence);
    }
}
