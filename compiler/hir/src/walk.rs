//! Visits the parts of expressions and statements.

use smallvec::{SmallVec, smallvec};

use crate::{Argument, ExprId, ExprKind, Stmt, StmtKind};

impl ExprKind {
    /// Visits the direct operands, as they stand in the source.
    pub fn for_each_operand(&self, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match *self {
            Number(_) | String(_) | Zero | Local(_) | Global(_) | Current | Operand | Error => {}
            Contents(a) | Member(a, _) | Swizzle(a, _) | Unary(_, a) | AddressOf(a) => visit(a),
            Convert(a) | Splat(a) | Truncate(a) | Repack(a) => visit(a),
            Pointee { pointer: a, .. }
            | BitField { storage: a, .. }
            | FromHeap { index: a, .. } => visit(a),
            Element(a, b)
            | Binary(_, a, b)
            | Logical(_, a, b)
            | Sequence(a, b)
            | Distance(a, b)
            | Step { pointer: a, count: b, .. }
            | Assign { target: a, value: b } => [a, b].into_iter().for_each(visit),
            Conditional { condition, then, otherwise } | Select { condition, then, otherwise } => {
                [condition, then, otherwise].into_iter().for_each(visit);
            }
            Texel { texture, coordinates, level } => {
                [texture, coordinates].into_iter().chain(level).for_each(visit)
            }
            Update { target, operand, value, .. } => {
                [target, value].into_iter().chain(operand).for_each(visit)
            }

            Flatten(ref parts) => parts.iter().copied().for_each(visit),
            Call(_, ref arguments) => {
                for argument in arguments.iter() {
                    match *argument {
                        Argument::Value(a) | Argument::Place(a) => visit(a),
                        Argument::Converted { place, copy_in, copy_out } => {
                            [place, copy_out].into_iter().chain(copy_in).for_each(&mut visit);
                        }
                    }
                }
            }
        }
    }
}

impl Stmt {
    /// Visits the outermost expressions of this statement and of those nested in it.
    pub fn for_each_expr(&self, visit: &mut impl FnMut(ExprId)) {
        let mut pending: SmallVec<[_; 8]> = smallvec![self];
        while let Some(stmt) = pending.pop() {
            let start = pending.len();
            match &stmt.kind {
                StmtKind::Expr(expr) => visit(*expr),
                StmtKind::Declare(_, expr) | StmtKind::Return(expr) => {
                    expr.iter().copied().for_each(&mut *visit)
                }
                StmtKind::Block(block) => pending.extend(block),
                StmtKind::If { condition, then, otherwise, .. } => {
                    visit(*condition);
                    pending.extend(then.iter().chain(otherwise));
                }
                StmtKind::Loop(repeated) => {
                    repeated.condition.into_iter().chain(repeated.step).for_each(&mut *visit);
                    pending.extend(repeated.before_test.iter().chain(&repeated.body));
                }
                StmtKind::Switch { selector, cases, .. } => {
                    visit(*selector);
                    pending.extend(cases.iter().flat_map(|case| &case.body));
                }
                StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::Error => {}
            }
            pending[start..].reverse();
        }
    }
}
