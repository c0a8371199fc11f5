//! Constant expressions. Scalars fold as they are built. Aggregates are evaluated on demand, as
//! flat lists of their leaves. HLSL 202x adds `constexpr`, for which `machine` runs functions.

mod constexpr;
mod evaluate;
mod intrinsics;
mod machine;

use std::sync::Arc;

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, GlobalId, LocalId, Number, Shape, TypeId, Types};
use rustc_hash::FxHashMap;

use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::Checked;
use evaluate::Evaluator;

/// The value of a constant: its scalars, in order.
type Leaves = Arc<[Number]>;

/// The values of the `const` variables whose initializers are constant.
#[derive(Clone, Default)]
pub struct Constants {
    globals: FxHashMap<GlobalId, Leaves>,
    locals: FxHashMap<LocalId, Leaves>,
    /// The numbers that the names of constant locals became, in the order of their ids.
    folded_locals: Vec<(ExprId, LocalId)>,
    runs: constexpr::Runs,
}

impl Constants {
    pub fn define_global(&mut self, global: GlobalId, value: Leaves) {
        self.globals.insert(global, value);
    }

    pub fn define_local(&mut self, local: LocalId, value: Leaves) {
        self.locals.insert(local, value);
    }

    pub fn of_global(&self, global: GlobalId) -> Option<&[Number]> {
        self.globals.get(&global).map(|leaves| &leaves[..])
    }

    pub fn of_local(&self, local: LocalId) -> Option<&[Number]> {
        self.locals.get(&local).map(|leaves| &leaves[..])
    }

    pub fn has_local(&self, local: LocalId) -> bool {
        self.locals.contains_key(&local)
    }

    /// The number that the name of `global`, whose type is `ty`, folds to.
    pub fn fold_global(&self, global: GlobalId, ty: TypeId, types: &Types) -> Option<Number> {
        as_scalar(self.globals.get(&global)?, ty, types)
    }

    /// The same for a local. The name becomes `expr`, which is the next expression to be added.
    pub fn fold_local(
        &mut self,
        local: LocalId,
        ty: TypeId,
        types: &Types,
        expr: ExprId,
    ) -> Option<Number> {
        let number = as_scalar(self.locals.get(&local)?, ty, types)?;
        self.folded_locals.push((expr, local));
        Some(number)
    }

    /// The local whose name became the number `expr`.
    pub fn folded_local(&self, expr: ExprId) -> Option<LocalId> {
        let index = self.folded_locals.binary_search_by_key(&expr.as_u32(), |it| it.0.as_u32());
        Some(self.folded_locals[index.ok()?].1)
    }
}

/// The value of a constant, if it is a scalar or an enum.
fn as_scalar(leaves: &[Number], ty: TypeId, types: &Types) -> Option<Number> {
    let number = *leaves.first()?;
    (types.arithmetic(ty)?.shape == Shape::Scalar).then_some(number)
}

impl<'a> Checker<'a, '_> {
    fn evaluator(&self) -> Evaluator<'_, 'a> {
        let Checker { constants, program, types, classes, budget, .. } = self;
        Evaluator { constants, program, types, classes, budget }
    }

    pub fn evaluate(&self, expr: ExprId) -> Option<Leaves> {
        self.evaluator().evaluate(expr)
    }

    pub fn evaluate_scalar(&self, expr: ExprId) -> Option<Number> {
        self.evaluator().evaluate_scalar(expr)
    }

    /// The value of `written`, which as `role` must be a constant scalar.
    pub fn constant_number(&mut self, written: &ast::Expr<'a>, role: &str) -> Checked<Number> {
        let frame = Frame { needs_constant: true, ..self.frame };
        let mut expr = self.in_frame(frame, |checker| checker.expr(written))?;
        let mut number = self.evaluate_scalar(expr);
        if number.is_none() && self.may_run_for_scalar(expr) {
            expr = self.required_constant(expr, role)?;
            number = self.evaluate_scalar(expr);
        }
        match number {
            Some(number) if self.number_of(expr).is_none() && self.has_element(expr) => {
                self.extension(written.span, "an element of a constant as a constant");
                Ok(number)
            }
            Some(number) => Ok(number),
            None => self.error(
                &codes::NOT_CONSTANT,
                written.span,
                format!("{role} must be a constant scalar"),
            ),
        }
    }

    fn has_element(&self, expr: ExprId) -> bool {
        let kind = &self.program[expr].kind;
        let mut found = matches!(kind, ExprKind::Member(..) | ExprKind::Swizzle(..));
        kind.for_each_operand(|operand| found = found || self.has_element(operand));
        found
    }

    /// The same for an integer or a `bool`.
    pub fn integer_number(&mut self, written: &ast::Expr<'a>, role: &str) -> Checked<Number> {
        let number = self.constant_number(written, role)?;
        if number.scalar().is_float() {
            return self.error(
                &codes::NOT_CONSTANT,
                written.span,
                format!("{role} must be an integer"),
            );
        }
        Ok(number)
    }

    pub fn constant_integer(&mut self, written: &ast::Expr<'a>, role: &str) -> Checked<i128> {
        Ok(self.integer_number(written, role)?.as_integer().unwrap_or_default())
    }
}
