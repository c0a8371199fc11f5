//! `switch`.

use std::slice;

use hlslc_ast::{self as ast, Condition};
use hlslc_hir::{
    Block, BranchHint, Case, ExprId, ExprKind, Number, Scalar, Stmt, StmtKind, TypeId,
};
use hlslc_source::{Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::Checked;

/// The cases so far, and where each label stands. `None` is `default`.
#[derive(Default)]
struct Cases {
    list: Vec<Case>,
    labels: IndexMap<Option<Number>, Span, FxBuildHasher>,
    /// The selector, if it is a constant.
    known: Option<Number>,
    /// Whether the `switch` itself never runs.
    is_dead: bool,
    /// Whether a label would now pass a declaration with an initializer.
    follows_initializer: bool,
}

impl Cases {
    fn may_choose(&self, label: Option<Number>) -> bool {
        !self.is_dead
            && self.known.is_none_or(|known| match label {
                Some(label) => label == known,
                None => !self.labels.contains_key(&Some(known)),
            })
    }
}

impl<'a> Checker<'a, '_> {
    pub fn switch_statement(
        &mut self,
        selector: Condition<'a>,
        body: &'a [ast::Stmt<'a>],
        hint: BranchHint,
        block: &mut Block,
    ) -> StmtKind {
        let (mut as_written, mark) = (None, self.context.diagnostics.mark());
        let convert = |checker: &mut Self, value| checker.selector(*as_written.insert(value));
        let selector = self.tested(selector, convert, block);
        let scalar = self.type_of(selector).as_scalar().unwrap_or(Scalar::I64);
        let known = self.number_of(selector);
        let mut cases = Cases { known, is_dead: self.frame.is_dead, ..Cases::default() };
        let frame = Frame { can_break: true, is_dead: true, ..self.frame };
        self.in_frame(frame, |checker| {
            checker.case_statements(body, scalar, &mut cases, block);
        });
        if let Some(value) = as_written.filter(|_| !self.context.diagnostics.has_errors_since(mark))
        {
            self.warn_of_labels(value, scalar, &cases.labels);
        }
        StmtKind::Switch { selector, cases: cases.list, hint }
    }

    fn selector(&mut self, expr: ExprId) -> Checked<ExprId> {
        let expr = self.arithmetic_operand(expr).and_then(|it| self.materialize(it))?;
        match self.types.value_type(self.type_of(expr)).as_scalar() {
            // As in DXC.
            Some(scalar) if scalar.is_float() => self.cast(expr, TypeId::INT, self.span_of(expr)),
            Some(scalar) => {
                let wide = Scalar::integer(scalar.bits().max(32), !scalar.is_unsigned_integer());
                self.cast(expr, TypeId::scalar(wide), self.span_of(expr))
            }
            _ => {
                let message = format!(
                    "a `switch` needs a scalar, not `{}`",
                    self.types.name(self.type_of(expr))
                );
                self.error(&codes::TYPE_MISMATCH, self.span_of(expr), message)
            }
        }
    }

    fn case_statements(
        &mut self,
        stmts: &'a [ast::Stmt<'a>],
        scalar: Scalar,
        cases: &mut Cases,
        before: &mut Block,
    ) {
        for stmt in stmts {
            let _ = self.case_statement(stmt, scalar, cases, before);
        }
    }

    fn case_statement(
        &mut self,
        stmt: &'a ast::Stmt<'a>,
        scalar: Scalar,
        cases: &mut Cases,
        before: &mut Block,
    ) -> Checked<()> {
        let label = match stmt.kind {
            ast::StmtKind::Case(value) => {
                Some(Number::from_integer(scalar, self.constant_integer(value, "a `case` label")?))
            }
            ast::StmtKind::Default => None,
            ast::StmtKind::Block(inner) if has_labels(inner) => {
                self.frame.is_dead = self.in_block(stmt.span, |checker| {
                    checker.case_statements(inner, scalar, cases, before);
                    checker.frame.is_dead
                });
                return Ok(());
            }
            _ => {
                let mut checked = Block::new();
                self.statements(slice::from_ref(stmt), &mut checked);
                let initializes = |it: &Stmt| matches!(it.kind, StmtKind::Declare(_, Some(_)));
                cases.follows_initializer |= checked.iter().any(initializes);
                let checked: Block = checked
                    .into_iter()
                    .filter_map(|stmt| self.hoist_declaration(stmt, before))
                    .collect();
                // What stands before the first label never runs.
                if let Some(case) = cases.list.last_mut() {
                    case.body.extend(checked);
                }
                return Ok(());
            }
        };
        self.frame.is_dead &= !cases.may_choose(label);
        if let Some(earlier) = cases.labels.insert(label, stmt.span) {
            let label = label.map_or("default".into(), |value| format!("case {value}"));
            let diagnostic = Diagnostic::new(
                &codes::DUPLICATE_CASE,
                stmt.span,
                format!("this `switch` already has `{label}`"),
            );
            return self.report(diagnostic.label(earlier, "first here"));
        }
        if std::mem::take(&mut cases.follows_initializer) {
            self.extension(stmt.span, "a label after a declaration with an initializer");
        }
        let empty = cases.list.pop_if(|last| last.body.is_empty());
        let mut case = empty.unwrap_or_else(|| Case { span: stmt.span, ..Case::default() });
        case.is_default |= label.is_none();
        case.labels.extend(label);
        cases.list.push(case);
        Ok(())
    }

    /// A variable declared in one case lives on in the next, so it is declared before the `switch`.
    fn hoist_declaration(&mut self, stmt: Stmt, before: &mut Block) -> Option<Stmt> {
        let (StmtKind::Declare(local, value), span) = (&stmt.kind, stmt.span) else {
            return Some(stmt);
        };
        before.push(Stmt { kind: StmtKind::Declare(*local, None), span });
        let ty = self.program[*local].ty;
        let target = self.add(ExprKind::Local(*local), ty, span);
        let assignment = self.add(ExprKind::Assign { target, value: (*value)? }, ty, span);
        Some(Stmt { kind: StmtKind::Expr(assignment), span })
    }
}

/// Whether a label stands among `stmts`, in no more than braces.
fn has_labels(stmts: &[ast::Stmt]) -> bool {
    stmts.iter().any(|stmt| match stmt.kind {
        ast::StmtKind::Block(inner) => has_labels(inner),
        kind => matches!(kind, ast::StmtKind::Case(_) | ast::StmtKind::Default),
    })
}
