//! The templates of a unit, their instances, and the limits on instantiation.

use std::collections::VecDeque;
use std::ops::Index;

use hlslc_ast::{self as ast, Decl, DeclKind, TemplateParam, TemplateParamKind, TypeOrExpr};
use hlslc_hir::{FunctionId, StructId};
use hlslc_source::{SharedMap, Symbol};
use rustc_hash::FxHashMap;

use super::Specificity;
use super::generic::Generic;
use super::pack::Packs;
use super::{Pattern, TemplateArgs, TemplateId};
use crate::limits;
use crate::scope::{DeclPoint, Entity, ScopeId, Scopes};

type Params<'a> = &'a [TemplateParam<'a>];

/// A template with its arguments.
type Key = (TemplateId, TemplateArgs);

/// The declaration of a template.
#[derive(Clone, Copy)]
pub struct Template<'a> {
    pub name: Symbol,
    pub params: Params<'a>,
    /// The definition, or else the first declaration.
    pub decl: &'a Decl<'a>,
    pub scope: ScopeId,
    pub first_declared: DeclPoint,
    /// When `decl` was read.
    pub written_at: DeclPoint,
}

/// A member that is defined outside its class template, or the body of a function template that has
/// a prototype.
#[derive(Clone, Copy)]
pub struct OutOfLine<'a> {
    pub template: ast::Template<'a>,
    pub written_at: DeclPoint,
}

/// A partial specialization of a class or variable template. An explicit one has no parameters.
#[derive(Clone, Copy)]
pub struct Specialization<'a> {
    pub pattern: Pattern<'a>,
    pub decl: &'a Decl<'a>,
    /// The scope around its members, which is not the pattern's if its name is qualified.
    pub semantic_scope: ScopeId,
}

#[derive(Clone)]
struct Entry<'a> {
    template: Template<'a>,
    /// The parameters of each declaration that has defaults.
    defaults: Vec<Params<'a>>,
    partial_specializations: Vec<Specialization<'a>>,
    out_of_line: Vec<OutOfLine<'a>>,
    classes: Vec<StructId>,
    generics: Vec<Option<Generic>>,
}

/// A limit that instantiation has passed.
#[derive(Clone, Copy)]
pub enum Limit {
    Depth,
    Instances,
    Code,
    DefaultUses,
    PackLength,
}

impl Limit {
    pub fn message(self) -> String {
        let (limit, what) = match self {
            Limit::Depth => (limits::TEMPLATE_DEPTH as usize, "nested instantiations"),
            Limit::Instances => (limits::TEMPLATE_INSTANCES, "template instances"),
            Limit::Code => (limits::INSTANTIATED_CODE, "expressions in all instances"),
            Limit::DefaultUses => (limits::DEFAULT_USES, "uses of default arguments"),
            Limit::PackLength => (limits::PACK_LENGTH, "arguments in a pack"),
        };
        format!("this passes the limit of {limit} {what}")
    }
}

#[derive(Clone, Default)]
pub struct Templates<'a> {
    pub packs: Packs,
    list: SharedMap<TemplateId, Entry<'a>>,
    /// By their [plain](crate::checker::Checker::plain_argument) arguments.
    explicit_specializations: FxHashMap<Key, Specialization<'a>>,
    instances: FxHashMap<Key, Entity>,
    functions: FxHashMap<Key, FunctionId>,
    /// Instances of user templates that have been called, and whose bodies are still unchecked.
    pending_bodies: VecDeque<FunctionId>,
    /// How many instantiations are under way.
    depth: u32,
    /// How many instances have been begun, with those that failed.
    instance_count: usize,
    /// The size of the code in all instances, in expressions.
    code_size: usize,
    /// How often a default argument has been checked.
    default_uses: usize,
    /// The limit that has ended all instantiation.
    passed_limit: Option<Limit>,
}

impl<'a> Index<TemplateId> for Templates<'a> {
    type Output = Template<'a>;

    fn index(&self, id: TemplateId) -> &Template<'a> {
        &self.list[id].template
    }
}

/// Declarations.
impl<'a> Templates<'a> {
    pub fn share(&mut self) {
        self.list.share();
    }

    /// `generics` is what an intrinsic allows for each of its parameters.
    pub fn add(
        &mut self,
        &ast::Template { params, decl, .. }: &ast::Template<'a>,
        name: Symbol,
        scope: ScopeId,
        generics: Vec<Option<Generic>>,
        scopes: &mut Scopes,
    ) -> TemplateId {
        let (first_declared, written_at) = (scopes.next_point(), scopes.current_point(scope));
        let id = self.list.push(Entry {
            template: Template { name, params, decl, scope, first_declared, written_at },
            defaults: Vec::new(),
            partial_specializations: Vec::new(),
            out_of_line: Vec::new(),
            classes: Vec::new(),
            generics,
        });
        self.add_defaults(id, params);
        id
    }

    /// Moves the point of a template behind the declaration of its name, so that it sees itself.
    pub fn set_written_at(&mut self, id: TemplateId, point: DeclPoint) {
        self.list[id].template.written_at = point;
    }

    /// Takes in another declaration of a class template. Returns whether it agrees with the others.
    pub fn redeclare(
        &mut self,
        id: TemplateId,
        other: &ast::Template<'a>,
        point: DeclPoint,
    ) -> bool {
        let known = &mut self.list[id].template;
        let defines = !is_forward_declaration(other.decl);
        let packs = |params: Params<'a>| params.iter().map(|param| param.is_pack);
        if !packs(known.params).eq(packs(other.params))
            || defines && !is_forward_declaration(known.decl)
        {
            return false;
        }
        if defines {
            (known.params, known.decl, known.written_at) = (other.params, other.decl, point);
        }
        self.add_defaults(id, other.params);
        true
    }

    pub fn add_defaults(&mut self, id: TemplateId, params: Params<'a>) {
        if params.iter().any(|param| written_default(param).is_some()) {
            self.list[id].defaults.push(params);
        }
    }

    /// The latest default of the parameter `index`, with the parameters of the declaration that has
    /// it.
    pub fn default_of(&self, id: TemplateId, index: usize) -> Option<(Params<'a>, TypeOrExpr<'a>)> {
        let mut declarations = self.list[id].defaults.iter().rev();
        declarations.find_map(|&params| Some((params, written_default(&params[index])?)))
    }

    pub fn add_out_of_line(&mut self, id: TemplateId, definition: OutOfLine<'a>) {
        self.list[id].out_of_line.push(definition);
    }

    pub fn out_of_line(&self, id: TemplateId) -> &[OutOfLine<'a>] {
        &self.list[id].out_of_line
    }

    pub fn add_partial_specialization(&mut self, id: TemplateId, partial: Specialization<'a>) {
        self.list[id].partial_specializations.push(partial);
    }

    pub fn partial_specializations(&self, id: TemplateId) -> &[Specialization<'a>] {
        &self.list[id].partial_specializations
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn add_explicit_specialization(&mut self, key: Key, explicit: Specialization<'a>) {
        self.explicit_specializations.entry(key).or_insert(explicit);
    }

    /// The specializations that may fit `key`. An explicit one leaves the others no chance.
    pub fn specializations(&self, key: &Key) -> Vec<Specialization<'a>> {
        match self.explicit_specializations.get(key) {
            Some(&explicit) => vec![explicit],
            None => self.list[key.0].partial_specializations.clone(),
        }
    }

    /// What an intrinsic allows for each of its parameters.
    pub fn generics(&self, id: TemplateId) -> &[Option<Generic>] {
        &self.list[id].generics
    }

    pub fn function_of(&self, template: TemplateId) -> &'a ast::Function<'a> {
        match self[template].decl.kind {
            DeclKind::Function(function) => function,
            _ => unreachable!("overload sets hold only function templates"),
        }
    }

    pub fn is_defined(&self, template: TemplateId) -> bool {
        self.function_of(template).body.is_some() || !self.list[template].out_of_line.is_empty()
    }

    /// That of a function template in a call with `count` arguments.
    pub fn specificity(&self, template: TemplateId, count: usize) -> Specificity {
        Specificity::of_function(self[template].params, self.function_of(template), count)
    }
}

/// Instances.
impl Templates<'_> {
    /// The instance of a class, alias or variable template, if it has been made.
    pub fn instance(&self, key: &Key) -> Option<Entity> {
        self.instances.get(key).copied()
    }

    pub fn add_instance(&mut self, key: Key, entity: Entity) {
        self.instances.insert(key, entity);
    }

    pub fn function_instance(&self, key: &Key) -> Option<FunctionId> {
        self.functions.get(key).copied()
    }

    pub fn add_function_instance(&mut self, key: Key, function: FunctionId) {
        self.functions.insert(key, function);
    }

    /// The structs that have been made of a class template.
    pub fn classes(&self, id: TemplateId) -> &[StructId] {
        &self.list[id].classes
    }

    pub fn add_class(&mut self, id: TemplateId, class: StructId) {
        self.list[id].classes.push(class);
    }

    pub fn request_body(&mut self, function: FunctionId) {
        self.pending_bodies.push_back(function);
    }

    pub fn next_pending_body(&mut self) -> Option<FunctionId> {
        self.pending_bodies.pop_front().filter(|_| self.passed_limit.is_none())
    }
}

/// Limits.
impl Templates<'_> {
    pub fn count_instance(&mut self) {
        self.instance_count += 1;
    }

    /// Defaults that call functions with such defaults multiply at each level.
    pub fn count_default_use(&mut self) {
        self.default_uses += 1;
    }

    pub fn count_code(&mut self, expressions: usize) {
        self.code_size += expressions;
    }

    /// One instance is no larger than the source, so it is enough to ask before each, and before
    /// each expansion.
    pub fn check_code_size(&self) -> Result<(), Limit> {
        if self.code_size > limits::INSTANTIATED_CODE { Err(Limit::Code) } else { Ok(()) }
    }

    /// Begins a step of instantiation, which [`exit`](Self::exit) ends.
    pub fn enter(&mut self) -> Result<(), Limit> {
        self.passed_limit.map_or(Ok(()), Err)?;
        if self.depth >= limits::TEMPLATE_DEPTH {
            return Err(Limit::Depth);
        }
        if self.instance_count >= limits::TEMPLATE_INSTANCES {
            return Err(Limit::Instances);
        }
        if self.default_uses > limits::DEFAULT_USES {
            return Err(Limit::DefaultUses);
        }
        self.check_code_size()?;
        self.depth += 1;
        Ok(())
    }

    pub fn exit(&mut self) {
        self.depth -= 1;
    }

    /// Whether a step of instantiation is under way.
    pub fn is_active(&self) -> bool {
        self.depth > 0
    }

    /// Ends all instantiation, since a limit has been passed. Returns whether it is the first.
    pub fn stop_at(&mut self, limit: Limit) -> bool {
        self.passed_limit.replace(limit).is_none()
    }
}

pub fn is_forward_declaration(decl: &Decl) -> bool {
    matches!(decl.kind, DeclKind::Struct(ast::Struct { members: None, .. }))
}

fn written_default<'a>(param: &TemplateParam<'a>) -> Option<TypeOrExpr<'a>> {
    match param.kind {
        TemplateParamKind::Type { default } | TemplateParamKind::Template { default, .. } => {
            default.map(TypeOrExpr::Type)
        }
        TemplateParamKind::Value { default, .. } => default.map(TypeOrExpr::Expr),
    }
}
