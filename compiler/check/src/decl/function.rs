//! Declaring functions and methods, once or again.

use std::collections::BTreeMap;
use std::mem;

use hlslc_ast::{self as ast, FunctionKind, Modifiers};
use hlslc_hir::{self as hir, Direction, Function, FunctionId, Parameter, Type, TypeId};
use hlslc_source::{Diagnostic, Span};

use crate::call::{DefaultArgument, ThisUse};
use crate::checker::Checker;
use crate::codes;
use crate::library::is_newcomer;
use crate::overloads::{Callable, OverloadSetId};
use crate::report::{Checked, Reported};
use crate::scope::{DeclPoint, Entity, ScopeId, ScopeKind};
use crate::template::{TemplateArgs, TemplateId};

/// What the checker knows of a function besides its HIR.
#[derive(Clone)]
pub struct FunctionState<'a> {
    /// The first declaration, and its scope.
    pub declaration: (&'a ast::Function<'a>, ScopeId),
    pub first_declared: DeclPoint,
    /// When the body was read.
    pub body_written_at: DeclPoint,
    /// The declaration with the body, and its scope.
    pub definition: Option<(&'a ast::Function<'a>, ScopeId)>,
    /// The type of `this`, for a method that is not static.
    pub owner: Option<TypeId>,
    pub instance: Option<Instance>,
    /// By the index of their parameter, without `this`.
    pub defaults: BTreeMap<usize, DefaultArgument<'a>>,
    /// The first call of a function whose body waits to be called, and the function that holds it.
    pub requested_by: Option<(Span, Option<FunctionId>)>,
    /// How many instantiations led here.
    pub depth: u32,
    pub is_checked: bool,
    /// Whether its result is `auto`, and no `return` has been checked yet.
    pub awaits_result: bool,
    pub calls: Vec<(FunctionId, Span)>,
    pub this_use: ThisUse,
}

#[derive(Clone)]
pub struct Instance {
    pub template: TemplateId,
    pub arguments: TemplateArgs,
}

impl<'a> Checker<'a, '_> {
    pub(super) fn declare_function(&mut self, decl: &'a ast::Function<'a>) -> Checked<()> {
        let here = self.frame.scope;
        let name = decl.name.name;
        self.refuse_specialization(&decl.name, name.span)?;
        let scope = self.declaring_scope(&decl.name)?;
        let set = self.overload_set(scope, name);
        let declared = self.new_function(decl, scope)?;
        let function = match set {
            // Any call might mean this overload.
            Ok(_) if self.has_failed_signature(declared) => {
                self.scopes.set(scope, name, Entity::Error);
                Err(Reported)
            }
            _ => set.and_then(|set| self.enter_function(set, declared)),
        };
        // The body of a function that is refused is checked all the same.
        let function = function.unwrap_or(declared);
        if decl.body.is_some() && !self.waits_for_call(function) {
            self.note_definition(function, decl);
            match self.scopes.kind(here) {
                ScopeKind::Class(id) => self.classes[id].waiting_methods.push(function),
                _ => self.check_body(function),
            }
        }
        Ok(())
    }

    /// Adds `declared` to `set`, or finds there the function that it declares again.
    fn enter_function(&mut self, set: OverloadSetId, declared: FunctionId) -> Checked<FunctionId> {
        let (decl, scope) = self.functions[declared].declaration;
        if let Some(earlier) = self.earlier_declaration(set, declared) {
            return self.redeclare(earlier, declared);
        }
        if decl.name.is_qualified() {
            let name = decl.name.name;
            let message =
                format!("this definition of `{}` matches no declaration", self.name(name.symbol));
            return self.error(&codes::INVALID_FUNCTION, name.span, message);
        }
        self.check_defaults(decl);
        self.warn_of_operator(declared);
        self.overloads.add(set, Callable::Function(declared));
        if let ScopeKind::Class(id) = self.scopes.kind(scope) {
            if decl.kind == FunctionKind::Conversion {
                self.add_conversion(id, scope, declared);
            }
            let class = &mut self.classes[id];
            if class.is_interface() && decl.body.is_none() {
                class.unimplemented.push(declared);
            }
        }
        Ok(declared)
    }

    pub fn describe_function(&self, function: FunctionId) -> String {
        match &self.functions[function].instance {
            Some(instance) => self.instance_name(instance.template, &instance.arguments),
            None => self.name(self.program[function].name).to_owned(),
        }
    }

    /// Whether the body is checked only if the function is called.
    pub fn waits_for_call(&self, function: FunctionId) -> bool {
        let (_, scope) = self.functions[function].declaration;
        self.scopes.is_library(scope) || self.scopes.is_instance(scope)
    }

    /// Makes a function of the signature that `decl` has in `scope`, without declaring it.
    pub fn new_function(
        &mut self,
        decl: &'a ast::Function<'a>,
        scope: ScopeId,
    ) -> Checked<FunctionId> {
        let decl = self.expand_parameters(decl, scope)?;
        let owner =
            self.owner_in(scope).filter(|_| !decl.result.modifiers.contains(Modifiers::STATIC));
        let function = self.in_scope(scope, |checker| checker.signature(decl, owner))?;
        let first_declared = self.scopes.next_point();
        let written_at = self.scopes.current_point(scope);
        self.functions.push(FunctionState {
            declaration: (decl, scope),
            first_declared,
            body_written_at: written_at,
            definition: decl.body.map(|_| (decl, scope)),
            owner,
            instance: None,
            defaults: DefaultArgument::all_of(decl, scope, written_at),
            requested_by: None,
            depth: 0,
            is_checked: false,
            awaits_result: decl.deduces_result() && function.result == TypeId::VOID,
            calls: Vec::new(),
            this_use: ThisUse::default(),
        });
        Ok(self.program.functions.push(function))
    }

    /// The set that `name` has in `scope` itself, which is made if it is new.
    pub fn overload_set(&mut self, scope: ScopeId, name: ast::Ident) -> Checked<OverloadSetId> {
        match self.scopes.get(scope, name.symbol) {
            Some((Entity::Functions(set), _)) => return Ok(set),
            // A set of only the later overloads would refuse calls of the one that failed.
            Some((Entity::Error, _)) => return self.follow_on_error(),
            _ => {}
        }
        let is_library_name = || {
            let name = self.context.symbols.name(name.symbol);
            !is_newcomer("", name) && hlslc_stdlib::lookup("", name).is_some()
        };
        let set = self.overloads.add_set(scope, &self.scopes, is_library_name);
        self.declare_in(scope, name, Entity::Functions(set))?;
        Ok(set)
    }

    /// The function of `set` that `function` declares again.
    fn earlier_declaration(&self, set: OverloadSetId, function: FunctionId) -> Option<FunctionId> {
        let (_, scope) = self.functions[function].declaration;
        // The library declares nothing twice.
        if self.scopes.is_library(scope) {
            return None;
        }
        // What `using` brought in from another scope is hidden, not redeclared.
        self.overloads.functions(set).find(|&earlier| {
            self.functions[earlier].declaration.1 == scope
                && self.same_parameters(earlier, function)
        })
    }

    /// The type whose method a function declared in `scope` is.
    pub fn owner_in(&self, scope: ScopeId) -> Option<TypeId> {
        let scope = self
            .scopes
            .chain(scope)
            .find(|&scope| self.scopes.kind(scope) != ScopeKind::Bindings)?;
        match self.scopes.kind(scope) {
            ScopeKind::Class(id) => Some(self.types.intern(Type::Struct(id))),
            ScopeKind::Methods { this, .. } => Some(this),
            _ => None,
        }
    }

    /// The parameters that a call writes out, which `this` is not among.
    pub fn written_parameters(&self, function: FunctionId) -> &[Parameter] {
        &self.program[function].parameters[usize::from(self.functions[function].owner.is_some())..]
    }

    pub fn same_parameters(&self, a: FunctionId, b: FunctionId) -> bool {
        let (left, right) = (self.written_parameters(a), self.written_parameters(b));
        let is_shared = |parameter: &Parameter| {
            self.program[parameter.local]
                .annotations
                .modifiers
                .contains(hir::Modifiers::GROUPSHARED)
        };
        let same = |(a, b): (&Parameter, &Parameter)| {
            self.types.same(self.program[a.local].ty, self.program[b.local].ty)
                && (a.direction == Direction::In) == (b.direction == Direction::In)
                && is_shared(a) == is_shared(b)
        };
        let is_const = |function: FunctionId| self.functions[function].declaration.0.is_const;
        let is_conversion = self.functions[a].declaration.0.kind == FunctionKind::Conversion;
        left.len() == right.len()
            && left.iter().zip(right).all(same)
            && is_const(a) == is_const(b)
            && (!is_conversion || self.program[a].result == self.program[b].result)
    }

    /// Folds the declaration behind `later` into `earlier`, and leaves `later` unused.
    pub fn redeclare(&mut self, earlier: FunctionId, later: FunctionId) -> Checked<FunctionId> {
        let (decl, _) = self.functions[later].declaration;
        let [old, new] = [earlier, later].map(|function| &self.program[function]);
        let is_deduced = self.functions[earlier].declaration.0.deduces_result();
        if is_deduced != decl.deduces_result()
            || !is_deduced && !self.types.same(old.result, new.result)
            || old.returns_reference != new.returns_reference
        {
            let diagnostic = Diagnostic::new(
                &codes::INVALID_FUNCTION,
                decl.name.span(),
                "functions cannot differ only in the type of their result",
            );
            return self.report(diagnostic.label(self.program[earlier].span, "the other one"));
        }
        self.index_function_redeclaration(later, earlier);
        let defaults = mem::take(&mut self.functions[later].defaults);
        self.functions[earlier].defaults.extend(defaults);
        if decl.body.is_some() {
            if self.functions[earlier].definition.is_some() {
                return self.redefinition(decl.name.name, self.program[earlier].span);
            }
            self.adopt_definition(earlier, later);
        }
        Ok(earlier)
    }

    /// Gives `function` the parameters and body of the declaration behind `definition`.
    pub fn adopt_definition(&mut self, function: FunctionId, definition: FunctionId) {
        self.index_function_redeclaration(definition, function);
        self.functions[function].definition = Some(self.functions[definition].declaration);
        self.functions[function].body_written_at = self.functions[definition].body_written_at;
        self.functions[definition].definition = None;
        let mut parameters = self.written_parameters(definition).to_vec();
        // A definition outside its struct does not repeat `static`.
        if self.functions[function].owner.is_some() {
            parameters.insert(0, self.program[function].parameters[0]);
        }
        for (old, new) in self.program.functions[function].parameters.iter().zip(&parameters) {
            let locals = &mut self.program.locals;
            let inherited: Vec<_> = locals[old.local].annotations.decorations().cloned().collect();
            locals[new.local].annotations.attributes.extend(inherited);
        }
        let Function { span, mut annotations, .. } = self.program[definition].clone();
        let function = &mut self.program.functions[function];
        annotations.semantic = annotations.semantic.or(function.annotations.semantic);
        annotations.modifiers |= function.annotations.modifiers;
        let inherited: Vec<_> = function
            .annotations
            .attributes
            .drain(..)
            .filter(|old| old.is_decoration() || !annotations.has(old.kind))
            .collect();
        annotations.attributes.extend(inherited);
        (function.span, function.parameters, function.annotations) =
            (span, parameters, annotations);
    }
}
