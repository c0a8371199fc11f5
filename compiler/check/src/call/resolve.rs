//! Overload resolution: how each candidate fits the arguments of a call.

use std::cmp::Ordering;

use hlslc_ast as ast;
use hlslc_hir::{AttributeKind, Direction, ExprId, FunctionId, Modifiers, Parameter};
use hlslc_source::Diagnostic;

use super::{Call, Passed};
use crate::checker::Checker;
use crate::codes;
use crate::overloads::{
    Callable, Failure, Operand, OperandKind, Operands, OverloadSetId, Precedence, Rank, Ranking,
    Viable,
};
use crate::report::{Checked, Refusal};
use crate::scope::{Entity, ScopeId};
use crate::template::{Deduced, Specificity};
use crate::ty::{TIE_BREAK_COST, TRUNCATION_COST};

pub(super) enum Unfit {
    Count,
    /// The instance of a variadic template takes another number of arguments.
    PackLength(FunctionId),
    Argument(FunctionId, usize),
    Deduction(Refusal),
    NotTemplate,
}

impl<'a> Checker<'a, '_> {
    pub fn call_overloads(&mut self, set: OverloadSetId, call: &Call<'a>) -> Checked<ExprId> {
        let function = match self.overloads.sole_function(set) {
            // Binding the arguments says best what is wrong with them.
            Some(only)
                if call.template_arguments.is_none()
                    && self.takes_count(Callable::Function(only), call.arguments.len()) =>
            {
                only
            }
            _ => self.resolve(set, call)?,
        };
        self.bind_call(function, call)
    }

    pub(super) fn has_viable_overload(&mut self, set: OverloadSetId, call: &Call<'a>) -> bool {
        !matches!(self.choose(set, call), Err(Failure::NoMatch))
    }

    fn resolve(&mut self, mut set: OverloadSetId, call: &Call<'a>) -> Checked<FunctionId> {
        if self.overloads.joins_intrinsics(set)
            && !call.is_qualified
            && let Some(Entity::Functions(intrinsics)) = self.lookup_in(ScopeId::LIBRARY, call.name)
        {
            // As in DXC, an intrinsic that fits is called even if the user's function fits better.
            if let Ok(function) = self.choose(intrinsics, call) {
                if let Ok(own) = self.choose(set, call) {
                    if self.program[function].annotations.has(AttributeKind::Fallback) {
                        return Ok(own);
                    }
                    let message = format!(
                        "this calls the intrinsic `{}`, and not the function of that name",
                        self.name(call.name)
                    );
                    let diagnostic =
                        Diagnostic::new(&codes::INTRINSIC_WINS, call.name_span, message);
                    self.emit(diagnostic.label(self.program[own].span, "which is declared here"));
                }
                return Ok(function);
            }
            set = self.overloads.merge(set, intrinsics);
        }
        match self.choose(set, call) {
            Ok(function) if self.writes_to_value(self.functions[function].declaration.0, call) => {
                // If no other fits, binding the arguments says what is wrong.
                let others = self.filter_overloads(set, |checker, callable| {
                    !checker.writes_to_value(checker.declaration_of(callable), call)
                });
                Ok(self.choose(others, call).unwrap_or(function))
            }
            Ok(function) => Ok(function),
            Err(Failure::NoMatch) => self.report_no_match(set, call),
            Err(Failure::Ambiguous(first, second)) => {
                let message = format!("this call of `{}` is ambiguous", self.name(call.name));
                let diagnostic = Diagnostic::new(&codes::AMBIGUOUS, call.name_span, message);
                self.report(
                    diagnostic
                        .label(self.program[first].span, "it could be this")
                        .label(self.program[second].span, "or this"),
                )
            }
        }
    }

    /// Whether an `out` or `inout` parameter of `decl` meets an argument that cannot be written.
    fn writes_to_value(&self, decl: &ast::Function, call: &Call) -> bool {
        decl.params.iter().zip(&call.arguments).any(|(param, passed)| {
            param.ty.modifiers.contains(ast::Modifiers::OUT)
                && matches!(*passed, Passed::Expr(expr) if self.is_mere_value(expr))
        })
    }

    fn is_mere_value(&self, expr: ExprId) -> bool {
        self.read_only_reason(self.as_place(expr, &mut Vec::new())).is_some()
            && !self.types.contains_resource(self.type_of(expr))
    }

    pub(super) fn operands(&self, call: &Call) -> Operands {
        let arguments = call.arguments.iter().enumerate();
        arguments.map(|(index, &it)| self.operand(it, call.written.get(index).copied())).collect()
    }

    fn choose(&mut self, set: OverloadSetId, call: &Call<'a>) -> Result<FunctionId, Failure> {
        let query = self.overloads.query(set, self.has_const_object(call), self.operands(call));
        if call.template_arguments.is_none()
            && let Some(function) = self.overloads.earlier_choice(&query)
        {
            return Ok(function);
        }
        let mut ranking = Ranking::default();
        for index in 0..self.overloads.callables(set).len() {
            let callable = self.overloads.callables(set)[index];
            if let Ok(viable) = self.fit(callable, call, &query.operands, query.has_const_object) {
                ranking.add(viable);
            }
        }
        ranking.narrow_tie(|tied| {
            let is_hidden =
                |it: &Viable| tied.iter().any(|by| self.overrides(by.function, it.function));
            let visible = Vec::from_iter(tied.iter().copied().filter(|it| !is_hidden(it)));
            self.keep_most_specialized_functions(visible, query.operands.len(), |it| it.callable)
        });
        let function = ranking.winner(|it| self.precedence(it, query.operands.len()))?;
        if call.template_arguments.is_none() {
            self.overloads.remember_choice(query, function);
        }
        Ok(function)
    }

    fn precedence(&self, viable: &Viable, count: usize) -> Precedence {
        match viable.callable {
            _ if self.program[viable.function].is_library => Precedence::Library,
            Callable::Template(template) => Precedence::User {
                specificity: self.templates.specificity(template, count),
                is_defined: self.templates.is_defined(template),
            },
            Callable::Function(_) => {
                Precedence::User { specificity: Specificity::PLAIN, is_defined: false }
            }
        }
    }

    /// Whether `method` hides `inherited`, which a `using` has brought in from a base.
    fn overrides(&self, method: FunctionId, inherited: FunctionId) -> bool {
        let owner = |function: FunctionId| self.owner_in(self.functions[function].declaration.1);
        let distance = owner(method)
            .zip(owner(inherited))
            .and_then(|(derived, base)| self.base_distance(derived, base));
        distance > Some(0) && self.same_parameters(method, inherited)
    }

    fn has_const_object(&self, call: &Call) -> bool {
        match call.object {
            Some(object) => {
                let modifiers = self.declared_modifiers(self.program.root(object));
                self.program.is_place(object) && self.read_only_reason(object).is_some()
                    || modifiers.contains(Modifiers::CONSTEXPR)
            }
            None => self.frame.this.is_some_and(|this| {
                self.program[this].annotations.modifiers.contains(Modifiers::CONST)
            }),
        }
    }

    pub(super) fn declaration_of(&self, callable: Callable) -> &'a ast::Function<'a> {
        match callable {
            Callable::Function(function) => self.functions[function].declaration.0,
            Callable::Template(template) => self.templates.function_of(template),
        }
    }

    /// How many arguments `callable` needs, since the other parameters have defaults.
    pub(super) fn least_count(&self, callable: Callable) -> usize {
        let params = self.declaration_of(callable).params;
        let has_default = |index: &usize| match callable {
            Callable::Function(function) => self.functions[function].defaults.contains_key(index),
            Callable::Template(_) => params[*index].default.is_some() || params[*index].is_pack,
        };
        let needed = params.len() - (0..params.len()).rev().take_while(has_default).count();
        params[..needed].iter().filter(|param| !param.is_pack).count()
    }

    pub(super) fn takes_count(&self, callable: Callable, count: usize) -> bool {
        let decl = self.declaration_of(callable);
        match count.cmp(&decl.params.len()) {
            Ordering::Less => count >= self.least_count(callable),
            Ordering::Equal => true,
            Ordering::Greater => {
                decl.params.iter().any(|param| param.is_pack)
                    || decl
                        .attrs
                        .iter()
                        .any(|attribute| self.name(attribute.name.symbol) == "variadic")
            }
        }
    }

    pub(super) fn fit(
        &mut self,
        callable: Callable,
        call: &Call<'a>,
        operands: &[Operand],
        is_const: bool,
    ) -> Result<Viable, Unfit> {
        if !self.takes_count(callable, operands.len()) {
            return Err(Unfit::Count);
        }
        let Deduced { function, distance } = match callable {
            Callable::Function(_) if call.template_arguments.is_some() => {
                return Err(Unfit::NotTemplate);
            }
            Callable::Function(function) => Deduced { function, distance: 0 },
            Callable::Template(template) => self
                .deduce_call(
                    template,
                    call.template_arguments.unwrap_or_default(),
                    operands,
                    call.name_span,
                )
                .map_err(Unfit::Deduction)?,
        };
        // Only the instance shows how many parameters its packs stand for.
        if self.templates.packs.are_declared
            && !self.takes_count(Callable::Function(function), operands.len())
        {
            return Err(Unfit::PackLength(function));
        }
        let mut cost = 0u64;
        for (index, operand) in operands.iter().enumerate() {
            if let Some(&parameter) = self.written_parameters(function).get(index) {
                cost = cost.saturating_add(
                    self.passing_cost(operand, parameter)
                        .ok_or(Unfit::Argument(function, index))?,
                );
            }
        }
        let has_other_constness = self.declaration_of(callable).is_const != is_const;
        let rank = Rank {
            distance,
            cost,
            has_other_constness,
            is_template: matches!(callable, Callable::Template(_)),
        };
        Ok(Viable { rank, function, callable })
    }

    fn passing_cost(&mut self, operand: &Operand, parameter: Parameter) -> Option<u64> {
        let local = &self.program[parameter.local];
        let (ty, by_reference) = (local.ty, local.annotations.has(AttributeKind::ExtReference));
        if operand.is_list() {
            return (parameter.direction == Direction::In)
                .then_some(u64::from(self.types.as_pointer(ty).is_none()));
        }
        if by_reference && self.types.value_type(ty) != self.types.value_type(operand.ty) {
            return None;
        }
        let is_shared = local.annotations.modifiers.contains(Modifiers::GROUPSHARED);
        let misplaced = match (is_shared, operand.kind == OperandKind::GroupShared) {
            (true, false) => TRUNCATION_COST,
            (false, true) => 1,
            _ => 0,
        };
        if self.adopts(ty, operand.ty) {
            return Some(1);
        }
        let inward = match (parameter.direction, self.base_distance(operand.ty, ty)) {
            (Direction::Out, _) => Some(0),
            // In DXC the copy of a base is free. Here the nearest base breaks a tie.
            (Direction::In, Some(distance)) => Some(TIE_BREAK_COST * u64::from(distance.min(8))),
            _ => self.implicit_cost(operand.ty, ty),
        };
        let is_direct =
            parameter.direction == Direction::In || self.base_distance(operand.ty, ty).is_some();
        let outward = if is_direct { Some(0) } else { self.implicit_cost(ty, operand.ty) };
        Some(inward? + outward? + misplaced)
    }
}
