//! The signatures of functions and methods.

use hlslc_ast::{self as ast, FunctionKind, Ident, Modifiers, Operator};
use hlslc_hir::{
    self as hir, Annotations, AttributeKind, Direction, ExprId, Function, FunctionId, ObjectKind,
    Parameter, Subjects, Type, TypeId,
};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use super::attribute::Written;
use crate::call::Callable;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{ScopeId, ScopeKind};
use crate::template::{TemplateArgs, TemplateId};
use crate::ty::Qualified;

/// What the checker knows of a function besides its HIR.
#[derive(Clone)]
pub struct FunctionState<'a> {
    /// The first declaration, which has the default arguments, and its scope.
    pub declaration: (&'a ast::Function<'a>, ScopeId),
    /// The declaration with the body, and its scope.
    pub definition: Option<(&'a ast::Function<'a>, ScopeId)>,
    /// The type of `this`, for a method that is not static.
    pub owner: Option<TypeId>,
    pub instance: Option<Instance>,
    /// By parameter, without `this`. Each is checked when it is first needed.
    pub defaults: Vec<Option<ExprId>>,
    /// The first call of a function whose body waits to be called, and the function that holds it.
    pub requested_by: Option<(Span, Option<FunctionId>)>,
    /// How many instantiations led here.
    pub depth: u32,
    pub is_checked: bool,
    pub calls: Vec<(FunctionId, Span)>,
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
        if decl.name.args().is_some() {
            return self.error(
                &codes::TEMPLATE_ARGUMENTS,
                name.span,
                "a specialization needs `template <>` before it",
            );
        }
        let qualifier = self.resolve_qualifiers(decl.name.global, decl.name.qualifiers())?;
        let scope = qualifier.unwrap_or(here);
        let set = self.overload_set(scope, name)?;
        let declared =
            self.new_function(decl, scope).inspect_err(|_| self.overloads[set].is_broken = true)?;
        let function = match self.earlier_declaration(set, declared) {
            Some(earlier) => self.redeclare(earlier, declared)?,
            None if qualifier.is_some() && !self.follows_errors => {
                let message = format!(
                    "this definition of `{}` matches no declaration",
                    self.name(name.symbol)
                );
                return self.error(&codes::INVALID_FUNCTION, name.span, message);
            }
            None => {
                self.add_overload(set, Callable::Function(declared));
                if let (FunctionKind::Conversion, ScopeKind::Class(id)) =
                    (decl.kind, self.scopes[scope].kind)
                {
                    self.classes[id].conversions.push(declared);
                }
                declared
            }
        };
        if decl.body.is_some() && !self.waits_for_call(function) {
            match self.scopes[here].kind {
                ScopeKind::Class(id) => self.classes[id].waiting_methods.push(function),
                _ => self.check_body(function),
            }
        }
        Ok(())
    }

    /// Whether the body is checked only if the function is called.
    pub fn waits_for_call(&self, function: FunctionId) -> bool {
        let scope = &self.scopes[self.functions[function].declaration.1];
        scope.is_library || scope.is_instance
    }

    /// Makes a function of the signature that `decl` has in `scope`, without declaring it.
    pub fn new_function(
        &mut self,
        decl: &'a ast::Function<'a>,
        scope: ScopeId,
    ) -> Checked<FunctionId> {
        let owner =
            self.owner_in(scope).filter(|_| !decl.result.modifiers.contains(Modifiers::STATIC));
        let function = self.in_scope(scope, |checker| checker.signature(decl, owner))?;
        self.functions.push(FunctionState {
            declaration: (decl, scope),
            definition: decl.body.map(|_| (decl, scope)),
            owner,
            instance: None,
            defaults: Vec::new(),
            requested_by: None,
            depth: 0,
            is_checked: false,
            calls: Vec::new(),
        });
        Ok(self.program.functions.push(function))
    }

    /// The type whose method a function declared in `scope` is.
    pub fn owner_in(&self, scope: ScopeId) -> Option<TypeId> {
        let scope = self
            .scopes
            .chain(scope)
            .find(|&scope| self.scopes[scope].kind != ScopeKind::Bindings)?;
        match self.scopes[scope].kind {
            ScopeKind::Class(id) => Some(self.types.intern(Type::Struct(id))),
            ScopeKind::Methods { this, .. } => Some(this),
            _ => None,
        }
    }

    pub fn signature(
        &mut self,
        decl: &'a ast::Function<'a>,
        owner: Option<TypeId>,
    ) -> Checked<Function> {
        let Ident { symbol: name, span } = decl.name.name;
        self.check_operator(decl)?;
        let result = self.resolve_type(decl.result)?;
        let written = Written {
            modifiers: decl.result.modifiers,
            attrs: [decl.attrs, &[]],
            annotations: decl.annotations,
            span,
        };
        let annotations = self.annotations(written, result, Subjects::FUNCTION)?;
        let mut parameters = Vec::with_capacity(decl.params.len() + 1);
        parameters.extend(owner.map(|owner| self.this_parameter(owner, decl)));
        for param in decl.params {
            parameters.push(self.parameter(param)?);
        }
        let is_library = self.in_library();
        Ok(Function {
            name,
            span,
            parameters,
            result: result.ty,
            annotations,
            body: None,
            is_library,
        })
    }

    fn check_operator(&mut self, decl: &ast::Function) -> Checked<()> {
        let span = decl.name.span();
        match decl.kind {
            FunctionKind::Named => Ok(()),
            FunctionKind::Operator(
                operator @ (Operator::Assign(_) | Operator::Inc | Operator::Dec | Operator::Arrow),
            ) => self.error(
                &codes::INVALID_FUNCTION,
                span,
                format!("`{}` cannot be overloaded in HLSL", operator.spelling()),
            ),
            _ => self.require_version(HlslVersion::V2021, span, "overloaded operators"),
        }
    }

    fn this_parameter(&mut self, owner: TypeId, decl: &ast::Function) -> Parameter {
        let is_value =
            |kind: ObjectKind| !matches!(kind, ObjectKind::RayQuery | ObjectKind::Stream(_));
        let by_value = self.types.as_object(owner).is_some_and(|object| is_value(object.kind));
        let modifiers = if decl.is_const { hir::Modifiers::CONST } else { hir::Modifiers::empty() };
        let name = Ident { symbol: self.symbols.intern("this"), span: decl.name.name.span };
        let local =
            self.add_local(name, owner, Annotations { modifiers, ..Annotations::default() });
        Parameter { local, direction: if by_value { Direction::In } else { Direction::InOut } }
    }

    fn parameter(&mut self, param: &ast::Param<'a>) -> Checked<Parameter> {
        let base = self.resolve_type(param.ty)?;
        let ty = self.apply_dimensions(base.ty, param.dims)?;
        if ty == TypeId::VOID {
            return self.error(&codes::INVALID_TYPE, param.span, "a parameter cannot be `void`");
        }
        let modifiers = param.ty.modifiers;
        let written = Written {
            modifiers,
            attrs: [param.attrs, &[]],
            annotations: param.annotations,
            span: param.span,
        };
        let annotations =
            self.annotations(written, Qualified { ty, ..base }, Subjects::PARAMETER)?;
        let by_reference = modifiers.contains(Modifiers::GROUPSHARED)
            || annotations.has(AttributeKind::ExtReference);
        let direction =
            match (modifiers.contains(Modifiers::IN), modifiers.contains(Modifiers::OUT)) {
                _ if by_reference => Direction::InOut,
                (_, false) => Direction::In,
                (false, true) => Direction::Out,
                (true, true) => Direction::InOut,
            };
        let name =
            Ident { symbol: param.name.map_or(self.unnamed, |name| name.symbol), span: param.span };
        Ok(Parameter { local: self.add_local(name, ty, annotations), direction })
    }

    /// The parameters that a call writes out, which `this` is not among.
    pub fn written_parameters(&self, function: FunctionId) -> &[Parameter] {
        &self.program[function].parameters[usize::from(self.functions[function].owner.is_some())..]
    }

    pub fn same_parameters(&self, a: FunctionId, b: FunctionId) -> bool {
        let (left, right) = (self.written_parameters(a), self.written_parameters(b));
        let same = |(a, b): (&Parameter, &Parameter)| {
            self.types.same(self.program[a.local].ty, self.program[b.local].ty)
                && (a.direction == Direction::In) == (b.direction == Direction::In)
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
        let (decl, scope) = self.functions[later].declaration;
        self.functions[later].definition = None;
        if !self.types.same(self.program[earlier].result, self.program[later].result) {
            let diagnostic = hlslc_source::Diagnostic::new(
                &codes::INVALID_FUNCTION,
                decl.name.span(),
                "functions cannot differ only in the type of their result",
            );
            return self.report(diagnostic.label(self.program[earlier].span, "the other one"));
        }
        if decl.params.iter().any(|param| param.default.is_some()) {
            self.functions[earlier].declaration = (decl, scope);
        }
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
        self.functions[function].definition = Some(self.functions[definition].declaration);
        self.functions[definition].definition = None;
        let mut parameters = self.written_parameters(definition).to_vec();
        // A definition outside its struct does not repeat `static`.
        if self.functions[function].owner.is_some() {
            parameters.insert(0, self.program[function].parameters[0]);
        }
        let Function { span, mut annotations, .. } = self.program[definition].clone();
        let function = &mut self.program.functions[function];
        annotations.semantic = annotations.semantic.or(function.annotations.semantic);
        annotations.modifiers |= function.annotations.modifiers;
        let inherited: Vec<_> = function
            .annotations
            .attributes
            .drain(..)
            .filter(|old| !annotations.has(old.kind))
            .collect();
        annotations.attributes.extend(inherited);
        (function.span, function.parameters, function.annotations) =
            (span, parameters, annotations);
    }
}
