//! Calls: finding what is called.

mod adopt;
mod argument;
mod candidates;
mod default;
mod no_match;
mod read_only;
mod resolve;

use hlslc_ast::{self as ast, Operator, Path, TypeOrExpr};
use hlslc_hir::{ExprId, ExprKind, Modifiers, Scalar, TypeId};
use hlslc_source::{Span, Symbol};
use smallvec::SmallVec;

pub use candidates::Namespaces;
pub use default::DefaultArgument;

pub use read_only::ThisUse;

use crate::checker::Checker;
use crate::codes;
use crate::overloads::{Operand, OperandKind};
use crate::report::Checked;
use crate::scope::{Entity, Role};

#[derive(Clone, Copy)]
pub enum Passed<'a> {
    Expr(ExprId),
    List(&'a ast::Expr<'a>),
}

pub type Arguments<'a> = SmallVec<[Passed<'a>; 4]>;

pub struct Call<'a> {
    pub name: Symbol,
    /// Whether a namespace or struct stands before the name. A bare `::` is neither.
    pub is_qualified: bool,
    pub template_arguments: Option<&'a [TypeOrExpr<'a>]>,
    /// What a method is called on.
    pub object: Option<ExprId>,
    pub arguments: Arguments<'a>,
    /// The same as they are written. An operator has none.
    pub written: &'a [&'a ast::Expr<'a>],
    /// The callee's name.
    pub name_span: Span,
    pub span: Span,
}

impl<'a> Call<'a> {
    /// A call that an operator or a conversion makes on `object`, so far without arguments.
    pub fn implicit(name: Symbol, object: ExprId, span: Span) -> Call<'a> {
        Call {
            name,
            is_qualified: false,
            template_arguments: None,
            object: Some(object),
            arguments: Arguments::new(),
            written: &[],
            name_span: span,
            span,
        }
    }
}

impl<'a> Checker<'a, '_> {
    pub fn call(
        &mut self,
        callee: &ast::Expr<'a>,
        args: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        let args = self.expand(args)?;
        match callee.kind {
            ast::ExprKind::Name(path) => self.named_call(&path, args, span),
            ast::ExprKind::Member { base, name } => {
                let object =
                    self.object_of(base, &name).inspect_err(|_| self.check_for_errors(args))?;
                self.method_call(object, &name, args, span)
            }
            _ => {
                let object = self.expr(callee).inspect_err(|_| self.check_for_errors(args))?;
                self.call_object(object, args, span)
            }
        }
    }

    fn prepare(
        &mut self,
        path: &Path<'a>,
        object: Option<ExprId>,
        args: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<Call<'a>> {
        let arguments = self
            .passed(args)
            .inspect_err(|_| self.index_arguments(path.args().unwrap_or_default()))?;
        Ok(Call {
            name: path.name.symbol,
            is_qualified: !path.qualifiers().is_empty(),
            template_arguments: path.args(),
            object,
            arguments,
            written: args,
            name_span: path.name.span,
            span,
        })
    }

    /// Checks every argument, even after one has failed.
    fn passed(&mut self, args: &'a [&'a ast::Expr<'a>]) -> Checked<Arguments<'a>> {
        let mut arguments = Arguments::new();
        let mut outcome = Ok(());
        for &arg in args {
            let passed = match arg.kind {
                ast::ExprKind::List(_) => Ok(Passed::List(arg)),
                _ => self.expr(arg).map(Passed::Expr),
            };
            outcome = passed.map(|passed| arguments.push(passed)).and(outcome);
        }
        outcome.map(|()| arguments)
    }

    pub fn passed_type(&self, passed: Passed) -> TypeId {
        match passed {
            Passed::Expr(expr) => self.type_of(expr),
            Passed::List(_) => TypeId::VOID,
        }
    }

    fn operand(&self, passed: Passed, written: Option<&ast::Expr>) -> Operand {
        let ty = self.passed_type(passed);
        let kind = match passed {
            Passed::List(_) => OperandKind::List,
            Passed::Expr(expr) if ty.component() == Some(Scalar::LiteralInt) => {
                OperandKind::Literal(self.own_integer_type(expr, written))
            }
            Passed::Expr(expr) if self.is_group_shared(expr) => OperandKind::GroupShared,
            Passed::Expr(_) => OperandKind::Value,
        };
        Operand { ty, kind }
    }

    /// As in DXC, overloads do not see that an element is `groupshared`.
    pub fn is_group_shared(&self, expr: ExprId) -> bool {
        match self.program[expr].kind {
            ExprKind::Member(whole, _) if self.types.as_struct(self.type_of(whole)).is_some() => {
                self.is_group_shared(whole)
            }
            _ => self.declared_modifiers(expr).contains(Modifiers::GROUPSHARED),
        }
    }

    fn named_call(
        &mut self,
        path: &Path<'a>,
        args: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        let found = if path.is_qualified() {
            Some(self.resolve_name(path).inspect_err(|_| self.check_for_errors(args))?)
        } else {
            self.lookup(path.name.symbol).inspect(|&found| self.index_use(path.name, None, found))
        };
        match found {
            None | Some(Entity::Functions(_)) => {}
            Some(Entity::Builtin(builtin)) if builtin.is_function() => {
                return self.pointer_function(builtin, path, args, span);
            }
            Some(entity) => {
                if !path.is_qualified()
                    && self.library.yields(path.name.symbol, entity, &self.scopes)
                {
                    let call = self.prepare(path, None, args, span)?;
                    if let Some(set) = self.users_functions(&call) {
                        return self.call_overloads(set, &call);
                    }
                    // Checking it again would double the time with each nested cast.
                    if let (Entity::Type(it), &[Passed::Expr(only)]) = (entity, &*call.arguments) {
                        return self.cast(only, it.ty, span);
                    }
                }
                let object = match self.resolve_path(path) {
                    Ok(Entity::Type(qualified)) => return self.construct(qualified.ty, args, span),
                    entity => entity.and_then(|_| self.name_expr(path)),
                };
                let object = object.inspect_err(|_| self.check_for_errors(args))?;
                return self.call_object(object, args, span);
            }
        }
        let call = self.prepare(path, None, args, span).inspect_err(|_| {
            if found.is_none() {
                self.unknown_callee(path.name);
            }
        })?;
        let visible = if let Some(Entity::Functions(set)) = found { Some(set) } else { None };
        let set = if path.is_qualified() {
            visible.map(|set| self.or_standard_overloads(set, path, &call))
        } else {
            self.with_associated(visible, &call)
        };
        match set {
            Some(set) => {
                let set = self.without_later_overloads(set, path, args, &call);
                self.call_overloads(set, &call)
            }
            None if self.has_failed_associate(&call) => self.follow_on_error(),
            None => self.unknown_name(path.name, Role::Callee, self.frame.scope, None),
        }
    }

    fn method_call(
        &mut self,
        object: ExprId,
        name: &Path<'a>,
        args: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        if self.types.as_pointer(self.type_of(object)).is_some() {
            return self.pointer_method(object, name, args, span);
        }
        let (object, member) =
            self.find_member(object, name).inspect_err(|_| self.check_for_errors(args))?;
        if let Entity::Functions(set) = member {
            let call = self.prepare(name, Some(object), args, span)?;
            return self.call_overloads(set, &call);
        }
        let member = self.member_value(object, member, name, span)?;
        self.call_object(member, args, span)
    }

    fn call_object(
        &mut self,
        object: ExprId,
        args: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        let arguments = self.passed(args)?;
        if let Some(call) = self.operator_call(Operator::Call, object, &arguments, span, span)? {
            return Ok(call);
        }
        let message = format!("`{}` cannot be called", self.types.name(self.type_of(object)));
        self.error(&codes::INVALID_OPERANDS, self.span_of(object), message)
    }

    /// The call of an overloaded operator, if the operands' types have one.
    pub fn operator_call(
        &mut self,
        operator: Operator,
        left: ExprId,
        rest: &[Passed<'a>],
        name_span: Span,
        span: Span,
    ) -> Checked<Option<ExprId>> {
        if let Some(name) = self.context.symbols.get(operator.name()) {
            let call =
                Call { arguments: rest.into(), name_span, ..Call::implicit(name, left, span) };
            if let Some(result) = self.overloaded_operator(operator, left, call)? {
                return Ok(Some(result));
            }
        }
        // The member that has an error may be this operator.
        let ty = self.type_of(left);
        if self.types.as_struct(ty).is_some() && self.types.has_error(ty) {
            return self.follow_on_error();
        }
        Ok(None)
    }

    fn overloaded_operator(
        &mut self,
        operator: Operator,
        left: ExprId,
        mut call: Call<'a>,
    ) -> Checked<Option<ExprId>> {
        let Call { name, span, .. } = call;
        // Members that do not fit explain the error, if no other operator fits either.
        let mut members = None;
        if self.types.as_struct(self.type_of(left)).is_some()
            && let Some(scope) = self.member_scope(self.type_of(left), span)?
            && let Some(Entity::Functions(set)) = self.lookup_in(scope, name)
        {
            let may_yield = operator == Operator::Comma || self.is_202x();
            if !may_yield || self.has_viable_overload(set, &call) {
                return self.call_overloads(set, &call).map(Some);
            }
            members = Some(set).filter(|_| operator != Operator::Comma);
        }
        call.object = None;
        call.arguments.insert(0, Passed::Expr(left));
        let visible = match self.lookup_from(self.enclosing_namespace(), name) {
            Some(Entity::Functions(set)) => Some(set),
            Some(Entity::Error) => return self.follow_on_error(),
            _ => None,
        };
        match self.with_associated(visible, &call) {
            Some(set) if self.has_viable_overload(set, &call) => {
                self.call_overloads(set, &call).map(Some)
            }
            _ => {
                call.object = Some(left);
                call.arguments.remove(0);
                members.map(|set| self.call_overloads(set, &call)).transpose()
            }
        }
    }

    /// `this`, as a place.
    pub fn this_expr(&mut self, span: Span) -> Checked<ExprId> {
        match self.frame.this {
            Some(this) => Ok(self.add(ExprKind::Local(this), self.program[this].ty, span)),
            None => self.error(
                &codes::NEEDS_OBJECT,
                span,
                "this needs an object, and there is no `this` here",
            ),
        }
    }
}
