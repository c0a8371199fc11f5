//! Runs `constexpr` functions, by walking their HIR.
//!
//! The variables of all open calls lie in one stack of scalars, each of which may be unset. What
//! only computes is left to the [`Evaluator`], so a function gives what folding would. A step that
//! fails returns `None`, and the first to do so says why.

mod call;
mod memory;
mod stmt;

use std::ops::Range;

use hlslc_hir::{
    BinaryOp, ExprId, ExprKind, FunctionId, GlobalId, GlobalKind, LocalId, Modifiers, Number,
    TypeId,
};
use hlslc_source::Span;
use rustc_hash::FxHashMap;

use super::{Evaluator, Leaves};
use crate::limits;

/// After so many nested expressions and statements, the stack is looked at again.
const NESTING_PER_STACK: u32 = 1024;

const NOT_KNOWN: &str = "this is not known at compile time";

#[derive(Clone, Copy)]
pub struct Failure {
    pub reason: Reason,
    /// The user's code that failed.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Reason {
    Because(&'static str),
    NotConstexpr(FunctionId),
    /// The function has no checked body.
    Unchecked(FunctionId),
    EarlierError,
    Steps,
    Calls,
    Nesting,
}

pub struct Machine<'m, 'a> {
    evaluator: &'m Evaluator<'m, 'a>,
    with_more_stack: fn(&mut dyn FnMut()),
    pub steps: u64,
    most_steps: u64,
    calls: u32,
    nesting: u32,
    memory: Vec<Option<Number>>,
    /// Where each variable of the innermost call starts in `memory`.
    variables: FxHashMap<LocalId, usize>,
    /// What `Current` and `Operand` stand for.
    current: Option<Leaves>,
    operand: Option<Leaves>,
    failure: Option<Failure>,
}

impl<'m, 'a> Machine<'m, 'a> {
    pub fn new(
        evaluator: &'m Evaluator<'m, 'a>,
        most_steps: u64,
        with_more_stack: fn(&mut dyn FnMut()),
    ) -> Self {
        Machine {
            evaluator,
            with_more_stack,
            steps: 0,
            most_steps,
            calls: 0,
            nesting: 0,
            memory: Vec::new(),
            variables: FxHashMap::default(),
            current: None,
            operand: None,
            failure: None,
        }
    }

    pub fn run(&mut self, expr: ExprId) -> Result<Leaves, Failure> {
        self.value(expr).ok_or_else(|| self.failure.expect("each value that fails says why"))
    }

    fn fail<T>(&mut self, reason: Reason, span: Span) -> Option<T> {
        self.failure.get_or_insert(Failure { reason, span });
        None
    }

    fn refuse<T>(&mut self, why: &'static str, span: Span) -> Option<T> {
        self.fail(Reason::Because(why), span)
    }

    fn spend(&mut self, steps: u64, span: Span) -> Option<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.most_steps {
            self.steps = self.most_steps;
            return self.fail(Reason::Steps, span);
        }
        Some(())
    }

    /// Runs `work` as one step, one level deeper.
    fn nested<T>(&mut self, span: Span, mut work: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        self.spend(1, span)?;
        if self.nesting == limits::CONSTEXPR_NESTING {
            return self.fail(Reason::Nesting, span);
        }
        self.nesting += 1;
        let mut result = None;
        match self.nesting % NESTING_PER_STACK {
            1 => (self.with_more_stack)(&mut || result = work(self)),
            _ => result = work(self),
        }
        self.nesting -= 1;
        result
    }

    fn value(&mut self, expr: ExprId) -> Option<Leaves> {
        let span = self.evaluator.program[expr].span;
        let Some(leaves) = self.nested(span, |machine| machine.compute(expr)) else {
            return self.refuse(self.why_inoperable(expr), span);
        };
        // A constant is shared, and not copied.
        if !matches!(self.evaluator.program[expr].kind, ExprKind::Global(_)) {
            self.spend(leaves.len().saturating_sub(1) as u64, span)?;
        }
        Some(leaves)
    }

    fn why_inoperable(&self, expr: ExprId) -> &'static str {
        match self.evaluator.program[expr].kind {
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) => "this divides by zero",
            ExprKind::Zero | ExprKind::Splat(_) | ExprKind::Flatten(_) | ExprKind::Repack(_) => {
                memory::NOT_NUMBERS
            }
            _ => NOT_KNOWN,
        }
    }

    fn truth(&mut self, condition: ExprId) -> Option<bool> {
        Some(self.value(condition)?.first()?.is_true())
    }

    fn compute(&mut self, expr: ExprId) -> Option<Leaves> {
        let evaluator = self.evaluator;
        let hlslc_hir::Expr { ref kind, ty, span } = evaluator.program[expr];
        if self.is_variable(expr) {
            let place = self.place(expr)?;
            return self.load(place, span);
        }
        match *kind {
            ExprKind::Error => self.fail(Reason::EarlierError, span),
            // An enumerator may have another integer type than its enum.
            ExprKind::Number(number) => {
                Some([number.convert(evaluator.types.arithmetic(ty)?.scalar)].into())
            }
            ExprKind::Local(_) => evaluator.evaluate(expr),
            ExprKind::Global(global) => {
                evaluator.evaluate(expr).or_else(|| self.static_constant(global))
            }
            ExprKind::Current => self.current.clone(),
            ExprKind::Operand => self.operand.clone(),
            ExprKind::Convert(operand) if ty == TypeId::VOID => {
                self.value(operand).map(|_| Leaves::default())
            }
            ExprKind::Member(..) | ExprKind::Element(..) => {
                let (whole, part) = self.part(expr)?;
                whole.get(part).map(Leaves::from)
            }
            ExprKind::Assign { target, value } => {
                let value = self.value(value)?;
                let place = self.place(target)?;
                self.store(place, &value);
                Some(value)
            }
            ExprKind::Update { target, operand, value, yields_old } => {
                let operand = match operand {
                    Some(operand) => Some(self.value(operand)?),
                    None => None,
                };
                let place = self.place(target)?;
                let old = self.load(place, evaluator.program[target].span)?;
                let new = self.value_with(old.clone(), operand, value)?;
                self.store(place, &new);
                Some(if yields_old { old } else { new })
            }
            ExprKind::Call(function, ref arguments) => self.call(function, arguments, span),
            _ => evaluator.operate(expr, |operand| self.value(operand)),
        }
    }

    /// The value that `expr` is a part of, and where. Reading a table thus copies only the element.
    fn part(&mut self, expr: ExprId) -> Option<(Leaves, Range<usize>)> {
        let evaluator = self.evaluator;
        let hlslc_hir::Expr { ref kind, ty, span } = evaluator.program[expr];
        let (ExprKind::Member(base, _) | ExprKind::Element(base, _)) = *kind else {
            let whole = self.value(expr)?;
            return Some((whole.clone(), 0..whole.len()));
        };
        let (whole, outer) = self.nested(span, |machine| machine.part(base))?;
        let index = match *kind {
            ExprKind::Member(_, index) => index,
            ExprKind::Element(_, index) => self.index(base, index)?,
            _ => return None,
        };
        let inner = evaluator.member_range(evaluator.program[base].ty, index, ty);
        Some((whole, outer.start + inner.start..outer.start + inner.end))
    }

    /// The value of `expr`, in which `Current` and `Operand` are these.
    fn value_with(
        &mut self,
        current: Leaves,
        operand: Option<Leaves>,
        expr: ExprId,
    ) -> Option<Leaves> {
        let outer = (self.current.replace(current), std::mem::replace(&mut self.operand, operand));
        let value = self.value(expr);
        (self.current, self.operand) = outer;
        value
    }

    /// A `static const` whose initializer has something, such as an intrinsic, that only runs here.
    fn static_constant(&mut self, global: GlobalId) -> Option<Leaves> {
        let global = &self.evaluator.program[global];
        let qualifiers = global.annotations.modifiers & (Modifiers::CONST | Modifiers::VOLATILE);
        let is_constant = global.kind == GlobalKind::Static && qualifiers == Modifiers::CONST;
        self.value(global.initializer.filter(|_| is_constant)?)
    }

    /// The value of `index`, which must select a member of `base`.
    fn index(&mut self, base: ExprId, index: ExprId) -> Option<u32> {
        let Evaluator { program, types, .. } = self.evaluator;
        let value = self.value(index)?.first()?.as_integer()?;
        match u32::try_from(value) {
            Ok(value) if value < types.member_count(program[base].ty)? => Some(value),
            _ => self.refuse("this index is out of range", program[index].span),
        }
    }
}
