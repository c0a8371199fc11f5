//! When `constexpr` code is evaluated, and what becomes of the outcome.
//!
//! Where a constant is needed, the whole expression is run and a failure is an error. Anywhere else
//! each call is tried by itself, and one that fails is left to the device. A call that has become a
//! constant is not recorded, so the function may recurse.

use cranelift_entity::EntitySet;
use hlslc_hir::{ExprId, ExprKind, FunctionId, Modifiers, Number, TypeId};
use hlslc_source::{Diagnostic, Span};

use super::machine::{Failure, Machine, Reason};
use super::{Constants, Evaluator, Leaves};
use crate::budget::Budget;
use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::ScopeKind;
use crate::{codes, limits};

/// What a scalar of a result counts for among the steps, since it is kept as an expression.
const RESULT_WEIGHT: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Required,
    Optional,
}

/// What the evaluations of a unit have in common.
#[derive(Clone, Default)]
pub struct Runs {
    /// Whether the unit has used `constexpr`.
    is_used: bool,
    /// The steps so far, by their [`Need`]. Folding must not use up what constants need.
    steps: [u64; 2],
    /// Whether it has been said that the steps of all constants are used up.
    has_reported_total: bool,
    /// The functions whose folding has passed a limit, and is not tried again.
    costly: EntitySet<FunctionId>,
}

impl Constants {
    pub fn note_constexpr(&mut self) {
        self.runs.is_used = true;
    }
}

impl Checker<'_, '_> {
    #[inline]
    pub fn is_constexpr(&self, function: FunctionId) -> bool {
        self.program[function].annotations.modifiers.contains(Modifiers::CONSTEXPR)
    }

    /// `call`, a call of the `constexpr` function whose name stands at `span`, or its value.
    #[cold]
    pub fn constexpr_call(
        &mut self,
        function: FunctionId,
        call: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        self.constants.note_constexpr();
        if self.frame.needs_constant || self.frame.is_unevaluated {
            return Ok(call);
        }
        if self.type_of(call) != TypeId::VOID && !self.constants.runs.costly.contains(function) {
            match self.run(call, Need::Optional)? {
                Ok(leaves) => return self.written_out(call, &leaves),
                Err(Failure { reason: Reason::Steps, .. }) => {
                    self.constants.runs.costly.insert(function);
                }
                Err(_) => {}
            }
        }
        self.note_call(function, span).map(|()| call)
    }

    /// Whether `expr`, which is needed as a scalar constant and is no plain one, is worth running. In
    /// an attempt that could change which overload older code calls.
    pub(super) fn may_run_for_scalar(&self, expr: ExprId) -> bool {
        (self.constants.runs.is_used || self.is_202x() && self.attempt.is_none())
            && self.types.value_type(self.type_of(expr)).as_scalar().is_some()
    }

    /// The value of the argument of an attribute, if it is a constant scalar.
    pub fn required_scalar(&mut self, expr: ExprId) -> Checked<Option<Number>> {
        Ok(match self.evaluate_scalar(expr) {
            None if self.may_run_for_scalar(expr) => {
                self.run(expr, Need::Required)?.ok().and_then(|leaves| leaves.first().copied())
            }
            number => number,
        })
    }

    /// The value of `expr`, which as `role` must be a constant, as an expression of numbers alone.
    pub fn required_constant(&mut self, expr: ExprId, role: &str) -> Checked<ExprId> {
        let Failure { reason, span: cause } = match self.run(expr, Need::Required)? {
            Ok(leaves) => return self.written_out(expr, &leaves),
            Err(failure) => failure,
        };
        let span = self.span_of(expr);
        let limit = |limit: u64, unit: &str| {
            let message = format!("{role} passes the limit of {limit} {unit}");
            Diagnostic::new(&codes::CONSTEXPR_LIMIT, span, message)
        };
        let is_spent =
            self.constants.runs.steps[Need::Required as usize] >= limits::CONSTEXPR_STEPS_IN_ALL;
        let why = match reason {
            Reason::EarlierError => return self.follow_on_error(),
            Reason::Steps | Reason::Calls | Reason::Nesting => {
                let error = match reason {
                    Reason::Calls => limit(limits::CONSTEXPR_CALLS.into(), "nested calls"),
                    Reason::Nesting => {
                        limit(limits::CONSTEXPR_NESTING.into(), "nested expressions and statements")
                    }
                    _ if self.constants.runs.has_reported_total => return self.follow_on_error(),
                    _ if is_spent => {
                        self.constants.runs.has_reported_total = true;
                        limit(limits::CONSTEXPR_STEPS_IN_ALL, "steps in all constants")
                    }
                    _ => limit(limits::CONSTEXPR_STEPS, "steps"),
                };
                // Whether an overload fits must not depend on a limit.
                self.outside_attempts(|checker| {
                    checker.emit(error.label(cause, "it had come this far"))
                });
                return self.follow_on_error();
            }
            Reason::Because(why) => why.to_owned(),
            Reason::Unchecked(it) => format!("`{}` is not defined yet", self.describe_function(it)),
            Reason::NotConstexpr(it) if self.program[it].is_library => {
                format!(
                    "`{}` cannot be evaluated at compile time",
                    self.name(self.program[it].name)
                )
            }
            Reason::NotConstexpr(it) => {
                format!("`{}` is not `constexpr`", self.describe_function(it))
            }
        };
        let error =
            Diagnostic::new(&codes::NOT_CONSTANT, span, format!("{role} must be a constant"));
        self.report(if cause == span { error.note(why) } else { error.label(cause, why) })
    }

    /// Runs `expr`. The machine cannot check a body, so it starts again once that has been done.
    fn run(&mut self, expr: ExprId, need: Need) -> Checked<Result<Leaves, Failure>> {
        loop {
            let left = limits::CONSTEXPR_STEPS_IN_ALL
                .saturating_sub(self.constants.runs.steps[need as usize]);
            // The steps bound the scalars that it visits.
            let budget = &Budget::default();
            let evaluator = Evaluator { budget, ..self.evaluator() };
            let mut machine = Machine::new(
                &evaluator,
                left.min(limits::CONSTEXPR_STEPS),
                self.context.with_more_stack,
            );
            let outcome = machine.run(expr);
            let kept = outcome.as_ref().map_or(0, |leaves| leaves.len() as u64 * RESULT_WEIGHT);
            self.constants.runs.steps[need as usize] += machine.steps + kept;
            match outcome {
                Err(Failure { reason: Reason::Unchecked(function), span })
                    if self.check_for_running(function, span, need)? => {}
                outcome => return Ok(outcome),
            }
        }
    }

    /// Checks the body of `first` and of all that it may run. Returns whether `first` now has one.
    fn check_for_running(&mut self, first: FunctionId, span: Span, need: Need) -> Checked<bool> {
        let mut pending = vec![(first, span)];
        while let Some((function, span)) = pending.pop() {
            let is_urgent = function == first && need == Need::Required;
            if self.functions[function].is_checked || !is_urgent && self.is_in_open_struct(function)
            {
                continue;
            }
            self.check_body_now(function, span)?;
            let calls = self.functions[function].calls.iter();
            pending.extend(
                calls.filter(|it| self.is_constexpr(it.0) || self.program[it.0].is_library),
            );
        }
        Ok(self.program[first].body.is_some())
    }

    /// Whether the body of `function` may use members that have yet to be declared.
    fn is_in_open_struct(&self, function: FunctionId) -> bool {
        self.scopes.chain(self.functions[function].declaration.1).any(|scope| {
            matches!(self.scopes.kind(scope), ScopeKind::Class(id) if self.classes[id].is_being_defined)
        })
    }

    /// The expression that stands for `expr`, whose value is `leaves`.
    fn written_out(&mut self, expr: ExprId, leaves: &[Number]) -> Checked<ExprId> {
        let (ty, span) = (self.type_of(expr), self.span_of(expr));
        let types = self.leaves(ty, span)?;
        let numbers =
            types.iter().zip(leaves).map(|(&ty, &it)| self.add(ExprKind::Number(it), ty, span));
        Ok(match Vec::from_iter(numbers) {
            parts if types == [ty] => parts[0],
            parts if parts.is_empty() => self.add(ExprKind::Zero, ty, span),
            parts => self.add(ExprKind::Flatten(parts.into()), ty, span),
        })
    }
}
