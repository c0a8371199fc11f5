//! Templates: their declarations, and the table of their instances.

mod argument;
mod class;
mod deduce;
mod dependence;
mod function;
mod generic;
mod late;
mod pattern;
mod prototype;

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use hlslc_ast::{self as ast, Decl, DeclKind, Path, TemplateParam, TemplateParamKind};
use hlslc_hir::{FunctionId, Number, StructId, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::{Span, Symbol};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, Moment, ScopeId};
use crate::ty::Qualified;
use crate::{codes, limits};
use deduce::Pattern;
pub use deduce::size;
pub use function::Deduced;
use generic::Generic;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TemplateId(u32);
entity_impl!(TemplateId, "template");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArg {
    Type(Qualified),
    /// With its type, which may be an enum.
    Value(Number, TypeId),
    Template(TemplateId),
}

impl TemplateArg {
    fn is_kind_of(self, param: &TemplateParam) -> bool {
        matches!(
            (param.kind, self),
            (TemplateParamKind::Type { .. }, TemplateArg::Type(_))
                | (TemplateParamKind::Value { .. }, TemplateArg::Value(..))
                | (TemplateParamKind::Template { .. }, TemplateArg::Template(_))
        )
    }
}

pub type TemplateArgs = SmallVec<[TemplateArg; 2]>;

#[derive(Clone)]
pub struct Template<'a> {
    pub name: Symbol,
    pub params: &'a [TemplateParam<'a>],
    /// The definition, or else the first declaration.
    pub decl: &'a Decl<'a>,
    pub scope: ScopeId,
    pub first_declared: Moment,
    /// When `decl` was read.
    horizon: Moment,
    /// The parameters of each declaration that has defaults.
    defaults: Vec<&'a [TemplateParam<'a>]>,
    partial_specializations: Vec<Specialization<'a>>,
    /// Members that are defined outside the class template, or the late body of a function template.
    late: Vec<Late<'a>>,
    /// The structs made of a class template.
    classes: Vec<StructId>,
    /// By parameter, for an intrinsic.
    generics: Vec<Option<Generic>>,
}

impl<'a> Template<'a> {
    fn add_defaults(&mut self, params: &'a [TemplateParam<'a>]) {
        self.defaults.extend(has_defaults(params).then_some(params));
    }
}

fn has_defaults(params: &[TemplateParam]) -> bool {
    params.iter().any(|param| argument::written_default(param).is_some())
}

/// A definition that follows its declaration, and when it was read.
#[derive(Clone, Copy)]
struct Late<'a> {
    template: ast::Template<'a>,
    horizon: Moment,
}

/// A partial specialization of a class or variable template. An explicit one has no parameters.
#[derive(Clone, Copy)]
struct Specialization<'a> {
    pattern: Pattern<'a>,
    decl: &'a Decl<'a>,
    /// The scope around its members, which is not the pattern's if its name is qualified.
    home: ScopeId,
}

#[derive(Clone, Default)]
pub struct Templates<'a> {
    list: PrimaryMap<TemplateId, Template<'a>>,
    instances: FxHashMap<(TemplateId, TemplateArgs), Entity>,
    /// By their [plain](Checker::plain_argument) arguments.
    explicit_specializations: FxHashMap<(TemplateId, TemplateArgs), Specialization<'a>>,
    functions: FxHashMap<(TemplateId, TemplateArgs), FunctionId>,
    /// How many instantiations are under way.
    depth: u32,
    /// How many deductions are under way whose failure is no error.
    pub attempts: u32,
    /// Whether a limit has been passed, after which nothing more is instantiated.
    pub is_exhausted: bool,
    /// How many times parameters have been bound.
    bindings: usize,
}

impl<'a> Index<TemplateId> for Templates<'a> {
    type Output = Template<'a>;

    fn index(&self, id: TemplateId) -> &Template<'a> {
        &self.list[id]
    }
}

impl IndexMut<TemplateId> for Templates<'_> {
    fn index_mut(&mut self, id: TemplateId) -> &mut Self::Output {
        &mut self.list[id]
    }
}

impl<'a> Checker<'a, '_> {
    pub fn declare_template(&mut self, template: &'a ast::Template<'a>, span: Span) -> Checked<()> {
        self.require_version(HlslVersion::V2021, span, "templates")?;
        let Some(path) = declared_path(template.decl) else {
            return self.error(&codes::MISPLACED_DECLARATION, span, "this cannot be a template");
        };
        if !template.params.is_empty()
            && let Some(at) = path.qualifiers().iter().position(|segment| segment.args.is_some())
            && let Some(class) = self.dependent_class(template, &path, at)?
        {
            return self.declare_late_member(class, template);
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

    fn late(&self, template: &ast::Template<'a>) -> Late<'a> {
        Late { template: *template, horizon: self.scopes.horizon_in(self.frame.scope) }
    }

    fn add_template(
        &mut self,
        template: &ast::Template<'a>,
        name: Symbol,
        scope: ScopeId,
    ) -> TemplateId {
        let first_declared = self.scopes.tick();
        self.templates.list.push(Template {
            name,
            params: template.params,
            decl: template.decl,
            scope,
            first_declared,
            horizon: self.scopes.horizon_in(scope),
            defaults: Vec::from_iter(has_defaults(template.params).then_some(template.params)),
            partial_specializations: Vec::new(),
            late: Vec::new(),
            classes: Vec::new(),
            generics: Vec::new(),
        })
    }

    /// Runs one step of instantiation, within the limits.
    pub fn nested<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.templates.depth >= limits::TEMPLATE_DEPTH || self.templates.is_exhausted {
            return self.too_deep(span);
        }
        if self.templates.bindings >= limits::TEMPLATE_INSTANCES {
            return self.exhaust(
                span,
                format!(
                    "this passes the limit of {} template instances",
                    limits::TEMPLATE_INSTANCES
                ),
            );
        }
        self.require_code_budget(span)?;
        self.templates.depth += 1;
        let (mut work, mut result) = (Some(work), Err(Reported));
        (self.with_more_stack)(&mut || {
            if let Some(work) = work.take() {
                result = work(self);
            }
        });
        self.templates.depth -= 1;
        result
    }

    #[inline]
    pub fn is_instantiating(&self) -> bool {
        self.templates.depth > 0 || self.scopes[self.frame.scope].is_instance
    }

    pub fn too_deep<T>(&mut self, span: Span) -> Checked<T> {
        self.exhaust(
            span,
            format!("this passes the limit of {} nested instantiations", limits::TEMPLATE_DEPTH),
        )
    }

    pub fn exhaust<T>(&mut self, span: Span, message: String) -> Checked<T> {
        if !std::mem::replace(&mut self.templates.is_exhausted, true) {
            let mark = self.diagnostics.mark();
            let _ = self.error::<()>(&codes::TEMPLATE_LIMIT, span, message);
            self.keep_errors(mark);
        }
        Err(Reported)
    }
}

/// The name that a template declares.
fn declared_path<'a>(decl: &Decl<'a>) -> Option<Path<'a>> {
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
