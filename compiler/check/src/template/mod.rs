//! Templates. [`Templates`] holds them with their instances, and keeps instantiation within its
//! limits.

mod argument;
mod class;
mod deduce;
mod deduce_instance;
mod deduce_pack;
mod dependence;
mod function;
mod generic;
mod ordering;
mod out_of_line;
mod pack;
mod pattern;
mod prototype;
mod specificity;
mod table;
mod terms;

use cranelift_entity::entity_impl;
use hlslc_ast::{self as ast, Decl, DeclKind, Path, TemplateParam, TemplateParamKind};
use hlslc_hir::{Number, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::{Diagnostic, Span};
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::report::{Checked, Reported};

use crate::codes;
use crate::ty::Qualified;
pub use deduce::{Pattern, size};
pub use function::Deduced;
pub use out_of_line::Mark;
use pack::PackId;
pub use pattern::any_part;
pub use specificity::Specificity;
pub use table::{Limit, Templates};
use table::{OutOfLine, Specialization, Template};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TemplateId(u32);
entity_impl!(TemplateId, "template");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArg {
    Type(Qualified),
    /// With its type, which may be an enum.
    Value(Number, TypeId),
    Template(TemplateId),
    /// All the arguments of a parameter that is a pack.
    Pack(PackId),
}

impl TemplateArg {
    /// For a pack, its elements have its kind too.
    fn is_kind_of(self, param: &TemplateParam) -> bool {
        matches!(
            (param.kind, self),
            (TemplateParamKind::Type { .. }, TemplateArg::Type(_))
                | (TemplateParamKind::Value { .. }, TemplateArg::Value(..))
                | (TemplateParamKind::Template { .. }, TemplateArg::Template(_))
        ) || param.is_pack && matches!(self, TemplateArg::Pack(_))
    }
}

pub type TemplateArgs = SmallVec<[TemplateArg; 2]>;

impl<'a> Checker<'a, '_> {
    pub fn declare_template(&mut self, template: &'a ast::Template<'a>, span: Span) -> Checked<()> {
        self.require_version(HlslVersion::V2021, span, "templates")?;
        self.templates.packs.are_declared |= template.params.iter().any(|param| param.is_pack);
        let Some(path) = declared_path(template.decl) else {
            return self.error(&codes::MISPLACED_DECLARATION, span, "this cannot be a template");
        };
        if !template.params.is_empty()
            && let Some(at) = path.qualifiers().iter().position(|segment| segment.args.is_some())
            && let Some(class) = self.dependent_class(template, &path, at)?
        {
            return self.declare_out_of_line_member(class, template);
        }
        match template.decl.kind {
            DeclKind::Function(function) if template.params.is_empty() => {
                self.specialize_function(function)
            }
            DeclKind::Function(_) if path.args().is_some() => {
                let message = "a function cannot be partially specialized; overload it instead";
                self.error(&codes::TEMPLATE_ARGUMENTS, path.span(), message)
            }
            DeclKind::Function(function) => self.declare_function_template(template, function),
            DeclKind::Template(inner) => self.declare_template(inner, span),
            _ if path.args().is_some() => self.declare_specialization(template, &path),
            // A member of one instance, as in `template <> const int S<float>::x = 1;`.
            DeclKind::Variables(variables) if template.params.is_empty() => {
                self.declare_globals(variables, None)
            }
            _ => self.declare_primary(template, &path),
        }
    }

    fn out_of_line(&self, template: &ast::Template<'a>) -> OutOfLine<'a> {
        OutOfLine { template: *template, written_at: self.scopes.current_point(self.frame.scope) }
    }

    /// Runs one step of instantiation, within the limits.
    pub fn nested<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.templates.enter().or_else(|limit| self.report_limit(limit, span))?;
        let (mut work, mut result) = (Some(work), Err(Reported));
        (self.context.with_more_stack)(&mut || {
            if let Some(work) = work.take() {
                result = work(self);
            }
        });
        self.templates.exit();
        result
    }

    #[inline]
    pub fn is_instantiating(&self) -> bool {
        self.templates.is_active() || self.scopes.is_instance(self.frame.scope)
    }

    pub fn report_limit<T>(&mut self, limit: Limit, span: Span) -> Checked<T> {
        if self.templates.stop_at(limit) {
            let error = Diagnostic::new(&codes::TEMPLATE_LIMIT, span, limit.message());
            self.outside_attempts(|checker| checker.emit(error));
        }
        self.follow_on_error()
    }
}

/// The name that a template declares.
pub fn declared_path<'a>(decl: &Decl<'a>) -> Option<Path<'a>> {
    match decl.kind {
        DeclKind::Function(function) => Some(function.name),
        DeclKind::Struct(definition) => definition.name,
        DeclKind::Alias(alias) => Some(alias.name.into()),
        DeclKind::Variables(ast::Variables { declarators: [declarator], .. }) => {
            Some(declarator.name)
        }
        DeclKind::Template(inner) => declared_path(inner.decl),
        _ => None,
    }
}
