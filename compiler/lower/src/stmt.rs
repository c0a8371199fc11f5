//! Statements. What follows a jump is not lowered.

use hlslc_hir::{self as hir, BranchHint, ExprId, Loop, Stmt, StmtKind, TypeId};
use hlslc_ir::{BlockId, Case, Exit, NodeId, NodeKind, Op, Value, Values};

use crate::Body;

/// An `else if` chain with more tests than this is made flat: validation takes cubic time in the
/// depth of nesting.
const MAX_NESTED_TESTS: usize = 8;

/// Whether control can reach the end of a statement. If it cannot, the block has its exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Reachable,
    Unreachable,
}

/// The parts of an `if` statement.
#[derive(Clone, Copy)]
struct Test<'a> {
    condition: ExprId,
    then: &'a [Stmt],
    otherwise: &'a [Stmt],
    hint: BranchHint,
}

impl<'a> Test<'a> {
    fn of(statements: &'a [Stmt]) -> Option<Test<'a>> {
        let [Stmt { kind: StmtKind::If { condition, then, otherwise, hint }, .. }] = statements
        else {
            return None;
        };
        Some(Test { condition: *condition, then, otherwise, hint: *hint })
    }

    fn chain(self) -> impl Iterator<Item = Test<'a>> {
        std::iter::successors(Some(self), |test| Test::of(test.otherwise))
    }
}

impl Body<'_, '_> {
    pub fn statements(&mut self, statements: &[Stmt]) -> End {
        for statement in statements {
            if self.statement(statement) == End::Unreachable {
                return End::Unreachable;
            }
        }
        End::Reachable
    }

    fn block(&mut self, statements: &[Stmt]) -> End {
        self.in_block_scope(statements, |body| body.statements(statements))
    }

    fn statement(&mut self, statement: &Stmt) -> End {
        self.locate(statement.span);
        match statement.kind {
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Declare(local, initializer) => self.declare(local, initializer),
            StmtKind::Block(ref block) => return self.block(block),
            StmtKind::If { condition, ref then, ref otherwise, hint } => {
                let test = Test { condition, then, otherwise, hint };
                let is_long = test.chain().nth(MAX_NESTED_TESTS).is_some();
                return if is_long { self.flat_chain(test) } else { self.if_else(test) };
            }
            StmtKind::Loop(ref source) => self.repeat(source),
            StmtKind::Switch { selector, ref cases, hint } => self.switch(selector, cases, hint),
            StmtKind::Break => {
                let target = self.break_target.expect("`break` is in a loop or a switch");
                self.leave(target);
                return End::Unreachable;
            }
            StmtKind::Continue => {
                let target = self.continue_target.expect("`continue` is in a loop");
                self.builder.exit(Exit::Continue(target, Values::new()));
                return End::Unreachable;
            }
            StmtKind::Return(expr) => {
                let value = expr.map(|expr| self.value(expr));
                self.locate(statement.span);
                self.return_value(value);
                return End::Unreachable;
            }
            StmtKind::Error => unreachable!("a program with errors is not lowered"),
            StmtKind::Discard => {
                self.builder.inst(Op::Discard, TypeId::VOID, &[]);
            }
        }
        End::Reachable
    }

    fn leave(&mut self, node: NodeId) {
        self.builder.exit(Exit::Leave(node, Values::new()));
    }

    /// Fills `block` with `statements`, and ends it with `exit` if control gets that far.
    fn arm(&mut self, block: BlockId, statements: &[Stmt], exit: Exit) -> End {
        self.within(block, |body| {
            let end = body.block(statements);
            if end == End::Reachable {
                body.builder.exit(exit);
            }
            end
        })
    }

    /// Appends an `If` with two empty arms.
    fn fork(&mut self, condition: Value, hint: BranchHint) -> (NodeId, BlockId, BlockId) {
        let (then, otherwise) = (self.builder.new_block(), self.builder.new_block());
        (self.builder.node(NodeKind::If { condition, then, otherwise, hint }, &[]), then, otherwise)
    }

    fn if_else(&mut self, test: Test) -> End {
        let condition = self.value(test.condition);
        if let Some(known) = self.builder.function.number(condition) {
            return self.block(if known.is_true() { test.then } else { test.otherwise });
        }
        let (node, then, otherwise) = self.fork(condition, test.hint);
        let first = self.arm(then, test.then, Exit::Leave(node, Values::new()));
        let second = self.arm(otherwise, test.otherwise, Exit::Leave(node, Values::new()));
        if first == End::Unreachable { second } else { End::Reachable }
    }

    /// Lowers an `else if` chain as tests in a row, in a scope that each arm leaves.
    fn flat_chain(&mut self, first: Test) -> End {
        let block = self.builder.new_block();
        let scope = self.builder.node(NodeKind::Scope { body: block }, &[]);
        let (mut is_reachable, mut rest) = (false, first.otherwise);
        for test in first.chain() {
            self.within(block, |body| {
                let condition = body.value(test.condition);
                let (node, then, otherwise) = body.fork(condition, test.hint);
                body.within(otherwise, |body| body.leave(node));
                let end = body.arm(then, test.then, Exit::Leave(scope, Values::new()));
                is_reachable |= end == End::Reachable;
            });
            rest = test.otherwise;
        }
        let last = self.arm(block, rest, Exit::Leave(scope, Values::new()));
        if is_reachable { End::Reachable } else { last }
    }

    fn repeat(&mut self, source: &Loop) {
        self.hoist(&source.before_test);
        let (block, continuing) = (self.builder.new_block(), self.builder.new_block());
        let kind =
            NodeKind::Loop { initial: Values::new(), body: block, continuing, hint: source.hint };
        let node = self.builder.node(kind, &[]);
        let outer = (self.break_target.replace(node), self.continue_target.replace(node));
        if !source.tests_last {
            self.within(block, |body| body.leave_unless(source, node));
        }
        self.arm(block, &source.body, Exit::Continue(node, Values::new()));
        (self.break_target, self.continue_target) = outer;
        self.within(continuing, |body| {
            if let Some(step) = source.step {
                body.value(step);
            }
            let condition = if source.tests_last { body.loop_condition(source) } else { None };
            body.builder.exit(condition.map_or(Exit::Repeat(Values::new()), |condition| {
                Exit::RepeatIf { condition, repeat: Values::new(), leave: Values::new() }
            }));
        });
    }

    /// The value of a loop's condition, unless it is always true.
    fn loop_condition(&mut self, source: &Loop) -> Option<Value> {
        self.statements(&source.before_test);
        let condition = self.value(source.condition?);
        let known = self.builder.function.number(condition);
        known.is_none_or(|known| !known.is_true()).then_some(condition)
    }

    fn leave_unless(&mut self, source: &Loop, node: NodeId) {
        let Some(condition) = self.loop_condition(source) else { return };
        let (test, then, otherwise) = self.fork(condition, BranchHint::None);
        self.within(then, |body| body.leave(test));
        self.within(otherwise, |body| body.leave(node));
    }

    fn switch(&mut self, selector: ExprId, sources: &[hir::Case], hint: BranchHint) {
        let selector = self.value(selector);
        let implied = hir::Case { is_default: true, ..hir::Case::default() };
        let implied = sources.iter().all(|case| !case.is_default).then_some(&implied);
        let mut cases = Vec::with_capacity(sources.len() + 1);
        for source in sources.iter().chain(implied) {
            self.hoist(&source.body);
            let labels = source.labels.iter().map(|label| label.convert(label.scalar().stored()));
            cases.push(Case {
                labels: labels.collect(),
                is_default: source.is_default,
                initial: Values::new(),
                body: self.builder.new_block(),
            });
        }
        let blocks: Vec<BlockId> = cases.iter().map(|case| case.body).collect();
        let node = self.builder.node(NodeKind::Switch { selector, cases, hint }, &[]);
        let outer = self.break_target.replace(node);
        for (index, (source, block)) in sources.iter().chain(implied).zip(blocks).enumerate() {
            let exit = if index + 1 < sources.len() {
                Exit::FallThrough(Values::new())
            } else {
                Exit::Leave(node, Values::new())
            };
            self.arm(block, &source.body, exit);
        }
        self.break_target = outer;
    }

    /// Makes the variables of these statements here, since blocks beside theirs can name them.
    fn hoist(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if let StmtKind::Declare(local, _) = statement.kind {
                self.allocate(local);
            }
        }
    }
}
