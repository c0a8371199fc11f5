//! Local variables, and the first value of any variable.

use hlslc_ast::{self as ast, Ident};
use hlslc_hir::{
    Annotations, Block, BranchHint, ExprId, ExprKind, Global, GlobalId, Local, LocalId, Modifiers,
    Number, ObjectKind, Stmt, StmtKind, Subjects, Type, TypeId, UnaryOp,
};

use super::attribute::Written;
use super::global::Declared;
use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::Checked;
use crate::scope::Entity;

impl<'a> Checker<'a, '_> {
    /// `outlives_loop` is for what a `for` declares before HLSL 2021.
    pub fn declare_locals(
        &mut self,
        variables: &'a ast::Variables<'a>,
        outlives_loop: bool,
        block: &mut Block,
    ) -> Checked<()> {
        if self.ignores_variables_of(variables.ty) {
            return Ok(());
        }
        self.each_declarator(variables, |checker, declarator, qualified, value| {
            let Some(name) = declarator.name.as_ident() else {
                return checker.error(
                    &codes::MISPLACED_DECLARATION,
                    declarator.name.span(),
                    "a local's name cannot be qualified",
                );
            };
            checker.refuse_bit_width(declarator)?;
            let written = Written::declarator(variables, declarator);
            let annotations = checker
                .annotations(written, qualified, Subjects::LOCAL)
                .and_then(|it| checker.require_storable(qualified.ty, name.span).and(Ok(it)))
                .inspect_err(|_| {
                    checker.check_for_errors(declarator.init.filter(|_| value.is_none()).as_slice())
                })?;
            let declared = Declared { declarator, ty: qualified.ty, annotations, value };
            if qualified.ty == TypeId::STRING {
                checker.error(&codes::INVALID_TYPE, name.span, "a string can only be a global")
            } else if variables.ty.modifiers.contains(ast::Modifiers::STATIC) {
                let global = checker.static_variable(declared)?;
                checker.guard_initializer(global, block);
                checker.declare(name, Entity::Global(global))
            } else {
                let local = checker.add_local(name, declared.ty, declared.annotations.clone());
                if outlives_loop {
                    checker.scopes.allow_redeclaration(local);
                }
                checker.locals[local].has_dependent_type =
                    checker.is_dependent(variables.ty) || !declarator.dims.is_empty();
                checker.local_variable(name, local, declared, block)
            }
        })
    }

    pub fn add_local(&mut self, name: Ident, ty: TypeId, annotations: Annotations) -> LocalId {
        let local =
            self.program.locals.push(Local { name: name.symbol, ty, span: name.span, annotations });
        self.locals[local].owner = self.frame.function;
        local
    }

    fn local_variable(
        &mut self,
        name: Ident,
        local: LocalId,
        mut declared: Declared<'a>,
        block: &mut Block,
    ) -> Checked<()> {
        let modifiers = declared.annotations.modifiers;
        // As in C, the name is visible in its own initializer.
        self.warn_of_hiding(name);
        let is_new = self.declare(name, Entity::Local(local));
        let value = self.first_value(&mut declared).inspect_err(|&reported| {
            let value = Some(self.or_error_node(Err(reported), name.span));
            block.push(Stmt { kind: StmtKind::Declare(local, value), span: name.span });
            if modifiers.contains(Modifiers::CONST) || self.types.is_unsized(declared.ty) {
                self.scopes.set(self.frame.scope, name, Entity::Error);
            }
        })?;
        self.program.locals[local].ty = declared.ty;
        if let Some(value) = value.filter(|_| self.locals[local].is_used) {
            self.warn_of_self_initialization(local, value);
        }
        // A ray query has no value: `RayQuery<0>()` only spells its first state.
        let is_query = self.types.object_kind(declared.ty) == Some(ObjectKind::RayQuery);
        let value =
            value.filter(|&value| !is_query || !matches!(self.program[value].kind, ExprKind::Zero));
        if modifiers.contains(Modifiers::CONST)
            && let Some(constant) = value.and_then(|value| self.evaluate(value))
        {
            self.constants.define_local(local, constant);
        }
        block.push(Stmt { kind: StmtKind::Declare(local, value), span: name.span });
        is_new
    }

    /// The initializer, unless it is braces without `=` that cannot be one.
    fn written_initializer(&mut self, declared: &Declared<'a>) -> Option<&'a ast::Expr<'a>> {
        let init = declared.declarator.init?;
        if declared.declarator.has_empty_braces() && self.types.contains_resource(declared.ty) {
            self.ignore_state_block(init.span);
            return None;
        }
        if declared.declarator.has_bare_braces {
            self.extension(init.span, "an initializer in braces without `=`");
        }
        Some(init)
    }

    /// As in `int2 v{};`, or in `int2 v{pack...};` with an empty pack.
    fn has_nothing_in_braces(&mut self, declarator: &ast::Declarator<'a>) -> Checked<bool> {
        match declarator.init.filter(|_| declarator.has_bare_braces).map(|it| it.kind) {
            Some(ast::ExprKind::List(items)) => Ok(self.expand(items)?.is_empty()),
            _ => Ok(false),
        }
    }

    /// Checks a variable's initializer, which also gives an unsized array its length.
    #[inline]
    pub(super) fn first_value(&mut self, declared: &mut Declared<'a>) -> Checked<Option<ExprId>> {
        if declared.annotations.modifiers.contains(Modifiers::CONSTEXPR) {
            return self.first_constant(declared).map(Some);
        }
        self.first_written_value(declared)
    }

    /// The value of a `constexpr` variable, as numbers alone.
    #[cold]
    fn first_constant(&mut self, declared: &mut Declared<'a>) -> Checked<ExprId> {
        let name = declared.declarator.name.name;
        self.constants.note_constexpr();
        let frame = Frame { needs_constant: true, ..self.frame };
        let Some(value) = self.in_frame(frame, |checker| checker.first_written_value(declared))?
        else {
            let message = "a `constexpr` variable needs an initializer";
            return self.error(&codes::MISSING_INITIALIZER, name.span, message);
        };
        let role = format!("the initializer of `{}`", self.name(name.symbol));
        self.required_constant(value, &role)
    }

    fn first_written_value(&mut self, declared: &mut Declared<'a>) -> Checked<Option<ExprId>> {
        let span = declared.declarator.name.span();
        let Some(init) = self.written_initializer(declared) else {
            return match self.types.get(declared.ty) {
                Type::Pointer(_) => self.error(
                    &codes::MISSING_INITIALIZER,
                    span,
                    "a pointer needs an initializer; `{}` is null",
                ),
                Type::ResultId(_) => self.error(
                    &codes::MISSING_INITIALIZER,
                    span,
                    "a `vk::ext_result_id` needs an initializer",
                ),
                Type::Array(_, None) => self.error(
                    &codes::ARRAY_LENGTH,
                    span,
                    "this array needs a length or an initializer",
                ),
                _ => self.require_sized(declared.ty, span, "be a variable").map(|()| None),
            };
        };
        let value = match declared.value {
            Some(value) => value,
            None if self.has_nothing_in_braces(declared.declarator)? => {
                self.zeros(declared.ty, span)?
            }
            None => {
                let value = self.full_expression(|checker| {
                    checker.variable_initializer(span, init, declared.ty)
                })?;
                self.warn_of_coherence(init, value, declared.annotations.modifiers, init.span);
                value
            }
        };
        if self.types.is_resource(declared.ty) {
            declared.ty = self.type_of(value);
        } else if let (Type::Array(element, None), Type::Array(_, length)) =
            (self.types.get(declared.ty), self.types.get(self.type_of(value)))
        {
            declared.ty = self.types.array(element, length);
        }
        if !self.types.is_resource(declared.ty) {
            self.require_sized(declared.ty, span, "be a variable")?;
        }
        if declared.annotations.modifiers.is_coherent() {
            self.make_coherent(value);
        }
        Ok(Some(value))
    }

    /// A static local whose initializer is not constant gets it when control first passes.
    fn guard_initializer(&mut self, global: GlobalId, block: &mut Block) {
        let Global { ty, span, initializer: Some(value), .. } = self.program[global] else {
            return;
        };
        if self.evaluate(value).is_some() {
            return;
        }
        self.program.globals[global].initializer = None;
        let flag = self.add_flag(global, None);
        let flag = self.add(ExprKind::Global(flag), TypeId::BOOL, span);
        let variable = self.add(ExprKind::Global(global), ty, span);
        let done = self.add_number(Number::bool(true), span);
        let then = [(variable, value), (flag, done)].map(|(target, value)| {
            let assignment =
                self.add(ExprKind::Assign { target, value }, self.type_of(target), span);
            Stmt { kind: StmtKind::Expr(assignment), span }
        });
        let condition = self.add(ExprKind::Unary(UnaryOp::Not, flag), TypeId::BOOL, span);
        let kind = StmtKind::If {
            condition,
            then: then.into(),
            otherwise: Block::new(),
            hint: BranchHint::None,
        };
        block.push(Stmt { kind, span });
    }
}
