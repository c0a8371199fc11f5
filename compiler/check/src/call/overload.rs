//! Overload resolution. As in DXC, the costs of all arguments are added up and the least sum wins.

use std::cmp::{Ordering, Reverse};

use hlslc_ast as ast;
use hlslc_hir::{AttributeKind, Direction, ExprId, FunctionId, Modifiers, Parameter, TypeId};
use hlslc_source::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Call, Callable, Operand, OperandKind, OverloadSetId, Passed};
use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported, counted};
use crate::scope::{Entity, ScopeId};
use crate::template::Deduced;
use crate::ty::{TIE_BREAK_COST, TRUNCATION_COST};

type Operands = SmallVec<[Operand; 4]>;

/// The choices made so far. A set only grows, so its length tells its states apart.
#[derive(Clone, Default)]
pub struct Resolutions {
    chosen: FxHashMap<(OverloadSetId, usize, bool, Operands), FunctionId>,
    /// The copies of functions whose parameters have adopted the types of a call's arguments.
    pub copies: FxHashMap<(FunctionId, Vec<TypeId>), FunctionId>,
}

/// The least one wins; the fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    distance: u32,
    cost: u64,
    has_other_constness: bool,
    is_template: bool,
}

#[derive(Clone, Copy)]
struct Viable {
    rank: Rank,
    function: FunctionId,
    callable: Callable,
}

enum Unfit {
    Count,
    Argument(FunctionId, usize),
    Deduction(String),
    NotTemplate,
}

enum Failure {
    NoMatch,
    Ambiguous(FunctionId, FunctionId),
}

impl<'a> Checker<'a, '_> {
    pub fn call_overloads(&mut self, set: OverloadSetId, call: &Call<'a>) -> Checked<ExprId> {
        let function = match self.overloads[set].callables[..] {
            // Binding the arguments says best what is wrong with them.
            [Callable::Function(only)]
                if call.template_arguments.is_none()
                    && !self.overloads[set].joins_intrinsics
                    && !self.overloads[set].is_broken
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
        if self.overloads[set].joins_intrinsics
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
                    self.diagnostics
                        .report(diagnostic.label(self.program[own].span, "which is declared here"));
                }
                return Ok(function);
            }
            set = self.merge_overloads(set, intrinsics);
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
            Err(_)
                if self.overloads[set].is_broken
                    || self.follows_errors
                    || self.templates.is_exhausted =>
            {
                Err(Reported)
            }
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

    fn operands(&self, call: &Call) -> Operands {
        let arguments = call.arguments.iter().enumerate();
        arguments.map(|(index, &it)| self.operand(it, call.written.get(index).copied())).collect()
    }

    fn choose(&mut self, set: OverloadSetId, call: &Call<'a>) -> Result<FunctionId, Failure> {
        let count = self.overloads[set].callables.len();
        let key = (set, count, self.has_const_object(call), self.operands(call));
        if call.template_arguments.is_none()
            && let Some(&function) = self.resolutions.chosen.get(&key)
        {
            return Ok(function);
        }
        let mut best: SmallVec<[Viable; 2]> = SmallVec::new();
        for index in 0..count {
            let Ok(viable) = self.fit(self.overloads[set].callables[index], call, &key.3, key.2)
            else {
                continue;
            };
            best.retain(|earlier| earlier.rank <= viable.rank);
            if best.first().is_none_or(|earlier| earlier.rank == viable.rank) {
                best.push(viable);
            }
        }
        let function = self.break_tie(best)?;
        if call.template_arguments.is_none() {
            self.resolutions.chosen.insert(key, function);
        }
        Ok(function)
    }

    /// Among equals the most specialized template wins, then one that is more than a prototype, and
    /// among the library's the first.
    fn break_tie(&self, mut best: SmallVec<[Viable; 2]>) -> Result<FunctionId, Failure> {
        let order = |viable: &Viable| match viable.callable {
            _ if self.program[viable.function].is_library => (true, Reverse((0, false))),
            Callable::Template(template) => {
                (false, Reverse((self.template_specificity(template), self.is_defined(template))))
            }
            Callable::Function(_) => (false, Reverse((0, false))),
        };
        if best.len() > 1 {
            let tied = best.clone();
            best.retain(|viable| {
                !tied.iter().any(|other| self.overrides(other.function, viable.function))
            });
            best.sort_by_cached_key(order);
        }
        match &best[..] {
            [] => Err(Failure::NoMatch),
            [first, second, ..] if order(first) == order(second) && !order(first).0 => {
                Err(Failure::Ambiguous(first.function, second.function))
            }
            [first, ..] => Ok(first.function),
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
                self.program.is_place(object) && self.read_only_reason(object).is_some()
            }
            None => self.frame.this.is_some_and(|this| {
                self.program[this].annotations.modifiers.contains(Modifiers::CONST)
            }),
        }
    }

    fn declaration_of(&self, callable: Callable) -> &'a ast::Function<'a> {
        match callable {
            Callable::Function(function) => self.functions[function].declaration.0,
            Callable::Template(template) => self.function_of(template),
        }
    }

    /// How many arguments `callable` needs, since the other parameters have defaults.
    fn least_count(&self, callable: Callable) -> usize {
        let params = self.declaration_of(callable).params;
        let has_default = |index: &usize| match callable {
            Callable::Function(function) => self.functions[function].defaults.contains_key(index),
            Callable::Template(_) => params[*index].default.is_some(),
        };
        params.len() - (0..params.len()).rev().take_while(has_default).count()
    }

    fn takes_count(&self, callable: Callable, count: usize) -> bool {
        let decl = self.declaration_of(callable);
        match count.cmp(&decl.params.len()) {
            Ordering::Less => count >= self.least_count(callable),
            Ordering::Equal => true,
            Ordering::Greater => {
                decl.attrs.iter().any(|attribute| self.name(attribute.name.symbol) == "variadic")
            }
        }
    }

    fn fit(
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

    fn report_no_match<T>(&mut self, set: OverloadSetId, call: &Call<'a>) -> Checked<T> {
        const SHOWN: usize = 8;
        let operands = self.operands(call);
        let spell = |checker: &Self, operand: &Operand| {
            if operand.is_list() { "{...}".into() } else { checker.types.name(operand.ty) }
        };
        let passed: Vec<String> = operands.iter().map(|operand| spell(self, operand)).collect();
        let message = format!(
            "no matching function for this call of `{}({})`",
            self.name(call.name),
            passed.join(", ")
        );
        let mut diagnostic = Diagnostic::new(&codes::NO_MATCHING_OVERLOAD, call.name_span, message);
        let mut callables = self.overloads[set].callables.clone();
        callables.sort_by_key(|&callable| !self.takes_count(callable, operands.len()));
        for &callable in callables.iter().take(SHOWN) {
            let decl = self.declaration_of(callable);
            let reason = match self.fit(callable, call, &operands, false) {
                Err(Unfit::Count) => {
                    let most = counted(decl.params.len() as u64, "argument");
                    match self.least_count(callable) {
                        least if least < decl.params.len() => format!("takes {least} to {most}"),
                        _ => format!("takes {most}"),
                    }
                }
                Err(Unfit::NotTemplate) => "is not a template".into(),
                Err(Unfit::Deduction(reason)) if !reason.is_empty() => {
                    format!("does not fit: {reason}")
                }
                Err(Unfit::Argument(function, index)) => {
                    let wanted = self
                        .types
                        .name(self.program[self.written_parameters(function)[index].local].ty);
                    format!("needs `{wanted}` for argument {}, not `{}`", index + 1, passed[index])
                }
                _ => "does not take these types".into(),
            };
            let span = decl.name.name.span;
            diagnostic = match self.library.holds(span) {
                true => diagnostic.note(format!("`{}` {reason}", self.written_signature(decl))),
                false => diagnostic.label(span, format!("this one {reason}")),
            };
        }
        if callables.len() > SHOWN {
            diagnostic = diagnostic.note(format!(
                "and {}",
                counted((callables.len() - SHOWN) as u64, "other overload")
            ));
        }
        self.report(diagnostic)
    }

    fn written_signature(&self, decl: &ast::Function) -> String {
        let text =
            |span: Span| self.sources.snippet(span).unwrap_or_default().replace("hlslc::", "");
        let params: Vec<String> =
            decl.params.iter().map(|param| text(param.ty.span.to(param.span))).collect();
        format!("{}({})", self.name(decl.name.name.symbol), params.join(", "))
    }

    pub fn describe_function(&self, function: FunctionId) -> String {
        match &self.functions[function].instance {
            Some(instance) => self.instance_name(instance.template, &instance.arguments),
            None => self.name(self.program[function].name).to_owned(),
        }
    }
}
