//! Expressions such as `a[i] = i++`, whose result depends on an order that C++ leaves open. hlslc
//! evaluates from left to right, but DXC does not always.

use hlslc_hir::{ExprId, ExprKind, GlobalId, LocalId};
use hlslc_source::{Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::MAX_DEPTH;
use crate::checker::Checker;
use crate::codes;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(LocalId),
    Global(GlobalId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Read,
    Write,
    /// The write of `i++`, which may come after the expression's value is known.
    LateWrite,
}

/// The strongest access that an expression makes to each variable.
type Accesses = IndexMap<Variable, (Access, Span), FxBuildHasher>;

/// Two accesses in no defined order, of which the first is a write.
struct Conflict(Variable, Span, Span);

impl Checker<'_, '_> {
    pub fn count_write(&mut self) {
        self.evidence.writes += 1;
    }

    /// How many writes have been checked so far.
    pub fn write_count(&self) -> u32 {
        self.evidence.writes
    }

    /// `expr` is part of no other, and `earlier` was the [`write_count`](Self::write_count) before it.
    #[inline]
    pub fn warn_of_unsequenced(&mut self, expr: ExprId, earlier: u32) {
        let is_write =
            || matches!(self.program[expr].kind, ExprKind::Assign { .. } | ExprKind::Update { .. });
        let writes = self.evidence.writes - earlier;
        if (writes > 1 || writes == 1 && !is_write())
            && let Err(Conflict(variable, write, other)) = self.accesses(expr, 0)
        {
            let name = match variable {
                Variable::Local(local) => self.program[local].name,
                Variable::Global(global) => self.program[global].name,
            };
            let message =
                format!("this changes `{}` in no defined order with another use", self.name(name));
            self.emit_warning(
                Diagnostic::new(&codes::UNSEQUENCED, write, message).label(other, "the other use"),
            );
        }
    }

    fn variable(&self, expr: ExprId) -> Option<Variable> {
        match self.program[expr].kind {
            ExprKind::Local(local) => Some(Variable::Local(local)),
            ExprKind::Global(global) => Some(Variable::Global(global)),
            _ => None,
        }
    }

    fn accesses(&self, expr: ExprId, depth: u32) -> Result<Accesses, Conflict> {
        let (kind, span) = (&self.program[expr].kind, self.span_of(expr));
        let of = |operand: ExprId| self.accesses(operand, depth + 1);
        // As in DXC, a part of a variable is not the variable.
        let of_place = |place| {
            if self.variable(place).is_some() { Ok(Accesses::default()) } else { of(place) }
        };
        match *kind {
            _ if depth > MAX_DEPTH => Ok(Accesses::default()),
            _ if let Some(variable) = self.variable(expr) => {
                Ok(Accesses::from_iter([(variable, (Access::Read, span))]))
            }
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => of_place(base),
            ExprKind::Element(base, index) => unordered(of_place(base)?, of(index)?),
            ExprKind::Assign { target, value } => {
                let operands = unordered(of_place(target)?, of(value)?)?;
                self.with_write(operands, target, (Access::Write, span), Access::LateWrite)
            }
            ExprKind::Update { target, operand, yields_old, .. } => {
                let operands =
                    unordered(of_place(target)?, operand.map(of).transpose()?.unwrap_or_default())?;
                let access = if yields_old { Access::LateWrite } else { Access::Write };
                self.with_write(operands, target, (access, span), Access::Write)
            }
            ExprKind::Sequence(first, last) => Ok(ordered(completed(of(first)?), of(last)?)),
            // What may not run is judged by itself.
            ExprKind::Logical(_, first, last) => of(last).and(of(first)).map(completed),
            ExprKind::Conditional { condition, then, otherwise }
            | ExprKind::Select { condition, then, otherwise } => {
                of(then).and(of(otherwise)).and(of(condition)).map(completed)
            }
            ExprKind::Binary(op, first, last)
                if op.is_bitwise() && self.type_of(expr) == hlslc_hir::TypeId::BOOL =>
            {
                of(last).and(of(first)).map(completed)
            }
            _ => {
                let (mut all, mut previous) = (Ok(Accesses::default()), Span::NONE);
                kind.for_each_operand(|operand| {
                    let earlier = std::mem::replace(&mut all, Ok(Accesses::default()));
                    let span = self.span_of(operand);
                    // DXC has no packs, and a brace list of their copies is how C++ loops over one.
                    let is_copy = std::mem::replace(&mut previous, span) == span;
                    all = earlier.and_then(|earlier| match kind {
                        ExprKind::Flatten(_) if is_copy => Ok(ordered(earlier, of(operand)?)),
                        _ => unordered(earlier, of(operand)?),
                    });
                });
                if matches!(kind, ExprKind::Call(..)) { all.map(completed) } else { all }
            }
        }
    }

    /// Adds a `write` to `target`, which conflicts with the accesses of its operands from `least` up.
    fn with_write(
        &self,
        mut operands: Accesses,
        target: ExprId,
        write: (Access, Span),
        least: Access,
    ) -> Result<Accesses, Conflict> {
        let Some(variable) = self.variable(target) else { return Ok(operands) };
        match operands.insert(variable, write) {
            Some((access, inner)) if access >= least => {
                Err(Conflict(variable, inner, self.span_of(target)))
            }
            _ => Ok(operands),
        }
    }
}

fn unordered(first: Accesses, second: Accesses) -> Result<Accesses, Conflict> {
    let (fewer, more) =
        if first.len() < second.len() { (&first, &second) } else { (&second, &first) };
    for variable in fewer.keys().filter(|&variable| more.contains_key(variable)) {
        match (first[variable], second[variable]) {
            ((Access::Read, _), (Access::Read, _)) => {}
            ((Access::Read, other), (_, write)) | ((_, write), (_, other)) => {
                return Err(Conflict(*variable, write, other));
            }
        }
    }
    Ok(ordered(first, second))
}

fn ordered(first: Accesses, second: Accesses) -> Accesses {
    let (fewer, mut all) =
        if first.len() < second.len() { (first, second) } else { (second, first) };
    for (variable, access) in fewer {
        let kept = all.entry(variable).or_insert(access);
        if access.0 > kept.0 {
            *kept = access;
        }
    }
    all
}

/// The same accesses after a sequence point, by which every write has happened.
fn completed(mut accesses: Accesses) -> Accesses {
    accesses.values_mut().for_each(|(access, _)| *access = Access::Write.min(*access));
    accesses
}
