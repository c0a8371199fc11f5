//! Statements.

use std::slice;

use hlslc_ast::{self as ast, Condition, DeclKind};
use hlslc_hir::{
    Attribute, AttributeKind, Block, BranchHint, ExprId, ExprKind, Loop, LoopHint, Stmt, StmtKind,
    Subjects, TypeId,
};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use crate::budget::Construct;
use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::{Checked, Reported};
use crate::scope::ScopeKind;

impl<'a> Checker<'a, '_> {
    pub fn statements(&mut self, stmts: &'a [ast::Stmt<'a>], block: &mut Block) {
        block.reserve(stmts.len());
        for stmt in stmts {
            if self.statement(stmt, block).is_err() {
                block.push(Stmt { kind: StmtKind::Error, span: stmt.span });
            }
        }
    }

    fn statement(&mut self, stmt: &'a ast::Stmt<'a>, block: &mut Block) -> Checked<()> {
        let span = stmt.span;
        self.count(Construct::Statement);
        let attributes = if stmt.attrs.is_empty() {
            Vec::new()
        } else {
            let attributes = self.attributes(stmt.attrs, Subjects::STATEMENT).unwrap_or_default();
            self.warn_of_hints(stmt, &attributes);
            attributes
        };
        let kind = match stmt.kind {
            ast::StmtKind::Empty => return Ok(()),
            ast::StmtKind::Expr(expr) => StmtKind::Expr(self.discarded(expr)),
            ast::StmtKind::Decl(decl) => return self.local_declaration(decl, false, block),
            ast::StmtKind::Block(_) => {
                let inner;
                (inner, self.frame.is_dead) = self.body(stmt, self.frame);
                StmtKind::Block(inner)
            }
            ast::StmtKind::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise, branch_hint(&attributes), block)
            }
            ast::StmtKind::Switch { selector, body } => self.in_block(span, |checker| {
                checker.switch_statement(selector, body, branch_hint(&attributes), block)
            }),
            ast::StmtKind::While { condition, body } => self.in_block(span, |checker| {
                checker.loop_statement(Some(condition), None, body, false, &attributes)
            }),
            ast::StmtKind::DoWhile { body, condition } => {
                self.loop_statement(Some(condition), None, body, true, &attributes)
            }
            ast::StmtKind::For(written) => {
                self.for_statement(written, &attributes, span, block);
                return Ok(());
            }
            ast::StmtKind::Break if self.frame.can_break => StmtKind::Break,
            ast::StmtKind::Break => {
                return self.error(
                    &codes::MISPLACED_JUMP,
                    span,
                    "`break` is outside any loop or `switch`",
                );
            }
            ast::StmtKind::Continue if self.frame.can_continue => StmtKind::Continue,
            ast::StmtKind::Continue => {
                return self.error(&codes::MISPLACED_JUMP, span, "`continue` is outside any loop");
            }
            ast::StmtKind::Case(_) | ast::StmtKind::Default => {
                return self.error(
                    &codes::MISPLACED_JUMP,
                    span,
                    "a label must stand in a `switch`, and not under an `if` or a loop there",
                );
            }
            ast::StmtKind::Discard => StmtKind::Discard,
            ast::StmtKind::Return(value) => {
                let value = self.returned(value, span).transpose();
                StmtKind::Return(value.map(|value| self.or_error_node(value, span)))
            }
        };
        self.frame.is_dead |=
            matches!(kind, StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue);
        block.push(Stmt { kind, span });
        Ok(())
    }

    fn local_declaration(
        &mut self,
        decl: &'a ast::Decl<'a>,
        outlives_loop: bool,
        block: &mut Block,
    ) -> Checked<()> {
        match decl.kind {
            DeclKind::Variables(variables) => self.declare_locals(variables, outlives_loop, block),
            // A prototype names a function of the namespace.
            DeclKind::Function(_) if !self.scopes.is_instance(self.frame.scope) => {
                self.in_scope(self.enclosing_namespace(), |checker| checker.declaration(decl))
            }
            DeclKind::Function(_) | DeclKind::Template(_) => self.error(
                &codes::MISPLACED_DECLARATION,
                decl.span,
                "this cannot be declared in a function",
            ),
            _ => self.declaration(decl),
        }
    }

    /// Runs `work` in a new scope, which is that of the code at `span`.
    pub fn in_block<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(self.frame.scope, ScopeKind::Block);
        self.index_block(span, scope);
        self.in_frame(Frame { scope, ..self.frame }, work)
    }

    /// A statement under `if` or a loop, or a pair of braces, and whether its end is dead. Only
    /// what can declare gets a scope, so that a long `else if` chain does not slow down every
    /// lookup.
    fn body(&mut self, stmt: &'a ast::Stmt<'a>, mut frame: Frame) -> (Block, bool) {
        use ast::StmtKind::{Block as Braces, Decl, For};
        if matches!(stmt.kind, Braces(_) | Decl(_) | For(_)) {
            frame.scope = self.scopes.add(frame.scope, ScopeKind::Block);
            self.index_block(stmt.span, frame.scope);
        }
        let stmts = if let Braces(stmts) = stmt.kind { stmts } else { slice::from_ref(stmt) };
        self.in_frame(frame, |checker| {
            let mut block = Block::new();
            checker.statements(stmts, &mut block);
            (block, checker.frame.is_dead)
        })
    }

    /// What a statement tests, after `convert`. A variable that it declares goes into `block`.
    pub fn tested(
        &mut self,
        condition: Condition<'a>,
        convert: impl FnOnce(&mut Self, ExprId) -> Checked<ExprId>,
        block: &mut Block,
    ) -> ExprId {
        let (value, span) = match condition {
            Condition::Expr { expr, .. } => {
                (self.full_expression(|checker| checker.expr(expr)), expr.span)
            }
            Condition::Variable(variables) => {
                let name = &variables.declarators[0].name;
                let declared = self.declare_locals(variables, false, block);
                (declared.and_then(|()| self.name_expr(name)), name.span())
            }
        };
        let converted = value.and_then(|value| convert(self, value));
        self.or_error_node(converted, span)
    }

    /// The condition of an `if` or a loop.
    fn test(&mut self, condition: Condition<'a>, block: &mut Block) -> ExprId {
        let convert = |checker: &mut Self, value| {
            checker.warn_of_mistyped_test(condition, value);
            checker.condition(value)
        };
        self.tested(condition, convert, block)
    }

    /// The expression that `check` gives, which is part of no other.
    #[inline]
    pub fn full_expression(
        &mut self,
        check: impl FnOnce(&mut Self) -> Checked<ExprId>,
    ) -> Checked<ExprId> {
        let writes = self.write_count();
        check(self).inspect(|&expr| self.warn_of_unsequenced(expr, writes))
    }

    fn if_statement(
        &mut self,
        condition: Condition<'a>,
        then: &'a ast::Stmt<'a>,
        otherwise: Option<&'a ast::Stmt<'a>>,
        hint: BranchHint,
        block: &mut Block,
    ) -> StmtKind {
        let mut check = |checker: &mut Self| {
            let condition = checker.test(condition, block);
            let known = checker.known_truth(condition);
            let mut arm = |stmt, runs_if: bool| {
                let is_dead = checker.frame.is_dead || known == Some(!runs_if);
                checker.body(stmt, Frame { is_dead, ..checker.frame })
            };
            let (then, then_stops) = arm(then, true);
            let (otherwise, otherwise_stops) =
                otherwise.map_or((Block::new(), known == Some(true)), |stmt| arm(stmt, false));
            checker.frame.is_dead |= then_stops && otherwise_stops;
            StmtKind::If { condition, then, otherwise, hint }
        };
        match condition {
            Condition::Expr { .. } => check(self),
            Condition::Variable(variables) => {
                self.in_block(variables.ty.span.to(otherwise.unwrap_or(then).span), check)
            }
        }
    }

    fn for_statement(
        &mut self,
        written: &'a ast::For<'a>,
        attributes: &[Attribute],
        span: Span,
        block: &mut Block,
    ) {
        let outlives_loop = self.version() < HlslVersion::V2021;
        let check = |checker: &mut Self, block: &mut Block| {
            let _ = match written.init.kind {
                ast::StmtKind::Decl(decl) => checker.local_declaration(decl, outlives_loop, block),
                _ => checker.statement(&written.init, block),
            };
            let kind = checker.loop_statement(
                written.condition,
                written.step,
                &written.body,
                false,
                attributes,
            );
            block.push(Stmt { kind, span });
        };
        if outlives_loop {
            return check(self, block);
        }
        let mut inner = Block::new();
        self.in_block(span, |checker| check(checker, &mut inner));
        block.push(Stmt { kind: StmtKind::Block(inner), span });
    }

    fn loop_statement(
        &mut self,
        condition: Option<Condition<'a>>,
        step: Option<&'a ast::Expr<'a>>,
        body: &'a ast::Stmt<'a>,
        tests_last: bool,
        attributes: &[Attribute],
    ) -> StmtKind {
        let frame = Frame { can_break: true, can_continue: true, ..self.frame };
        // Errors come in the order of the source.
        let early_body = tests_last.then(|| self.body(body, frame).0);
        let mut before_test = Block::new();
        let condition = condition.map(|it| self.test(it, &mut before_test));
        let step = step.map(|step| self.discarded(step));
        let never_runs = condition.and_then(|it| self.known_truth(it)) == Some(false);
        let frame = Frame { is_dead: frame.is_dead || never_runs, ..frame };
        let body = early_body.unwrap_or_else(|| self.body(body, frame).0);
        let hint = loop_hint(attributes);
        StmtKind::Loop(Box::new(Loop { before_test, condition, body, step, tests_last, hint }))
    }

    fn returned(
        &mut self,
        value: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Checked<Option<ExprId>> {
        if let Some(function) = self.frame.function
            && self.functions[function].declaration.0.deduces_result()
        {
            return self.deduced_return(function, value, span);
        }
        let function = self.frame.function.map(|function| &self.program[function]);
        let Some(function) = function.filter(|function| function.result != TypeId::ERROR) else {
            self.check_for_errors(value.as_slice());
            return Err(Reported);
        };
        let (result, modifiers) = (function.result, function.annotations.modifiers);
        let returns_reference = function.returns_reference;
        let value = match value {
            None if result == TypeId::VOID => return Ok(None),
            None => {
                return self.error(
                    &codes::RETURN_VALUE,
                    span,
                    format!("this must return `{}`", self.types.name(result)),
                );
            }
            Some(written) if returns_reference => {
                self.full_expression(|checker| checker.returned_reference(written, result))?
            }
            Some(written) if result == TypeId::VOID => {
                let value = self.expr(written)?;
                if self.type_of(value) != TypeId::VOID {
                    return self.error(
                        &codes::RETURN_VALUE,
                        written.span,
                        "a `void` function cannot return a value",
                    );
                }
                value
            }
            Some(written) => {
                if matches!(written.kind, ast::ExprKind::List(_)) {
                    self.extension(written.span, "a brace list as a result");
                }
                let value = self.full_expression(|checker| checker.initializer(written, result))?;
                self.warn_of_coherence(written, value, modifiers, span);
                value
            }
        };
        if modifiers.is_coherent() {
            self.make_coherent(value);
        }
        Ok(Some(value))
    }

    /// An expression whose value nobody reads.
    fn discarded(&mut self, written: &ast::Expr<'a>) -> ExprId {
        let expr = self.full_expression(|checker| checker.expr(written)).and_then(|expr| {
            self.warn_of_dropped_value(written, expr);
            self.discard(expr)
        });
        self.or_error_node(expr, written.span)
    }

    pub fn discard(&mut self, expr: ExprId) -> Checked<ExprId> {
        match self.program[expr].kind {
            ExprKind::FromHeap { index, .. } => Ok(index),
            _ if let Some(call) = self.program.reference_call(expr) => Ok(call),
            _ => self.materialize(expr),
        }
    }
}

fn branch_hint(attributes: &[Attribute]) -> BranchHint {
    let hint = |attribute: &Attribute| match attribute.kind {
        AttributeKind::Flatten => Some(BranchHint::Flatten),
        AttributeKind::Branch => Some(BranchHint::Branch),
        _ => None,
    };
    attributes.iter().find_map(hint).unwrap_or_default()
}

fn loop_hint(attributes: &[Attribute]) -> LoopHint {
    let hint = |attribute: &Attribute| match attribute.kind {
        AttributeKind::Unroll => Some(LoopHint::Unroll),
        AttributeKind::Loop | AttributeKind::FastOpt => Some(LoopHint::DontUnroll),
        _ => None,
    };
    attributes.iter().find_map(hint).unwrap_or_default()
}
