//! The control-flow graph of a body, with what each block does to locals.

use hlslc_hir::{
    Argument, Case, Direction, ExprId, ExprKind, LocalId, LogicalOp, Loop, Program, Stmt, StmtKind,
    TypeId,
};
use hlslc_source::{Span, Symbol, Symbols};
use smallvec::SmallVec;

use crate::warn::MAX_DEPTH;

pub const ENTRY: usize = 0;
const EXIT: usize = 1;

pub enum Event {
    /// A local comes to life without a value.
    Declare(LocalId),
    /// It is set, or a part of it is named. In doubt that counts as setting it.
    Set(LocalId),
    Read(LocalId, Span),
    /// The caller gets the `out` parameters.
    Return(Span),
}

/// Why control takes an edge.
#[derive(Clone, Copy)]
pub struct Choice {
    pub span: Span,
    pub when: &'static str,
}

pub struct Edge {
    pub to: usize,
    pub choice: Option<Choice>,
}

#[derive(Default)]
pub struct Block {
    pub events: Vec<Event>,
    pub successors: SmallVec<[Edge; 2]>,
    pub predecessors: SmallVec<[usize; 2]>,
}

pub struct Graph {
    pub blocks: Vec<Block>,
}

impl Graph {
    /// `end` is the closing brace of the `body`.
    pub fn new(program: &Program, symbols: &Symbols, body: &[Stmt], end: Span) -> Graph {
        let exit = Block { events: vec![Event::Return(end)], ..Block::default() };
        let blocks = vec![Block::default(), exit];
        let mut builder = Builder {
            program,
            this: symbols.get("this"),
            blocks,
            current: ENTRY,
            on_break: EXIT,
            on_continue: EXIT,
            depth: 0,
        };
        let first = builder.new_block();
        builder.go_on_in(first);
        builder.statements(body);
        builder.go_on_in(EXIT);
        Graph { blocks: builder.blocks }
    }

    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| 1 + block.events.len()).sum()
    }

    pub fn declared_unset(&self) -> impl Iterator<Item = LocalId> {
        self.blocks.iter().flat_map(|block| &block.events).filter_map(|event| match *event {
            Event::Declare(local) => Some(local),
            _ => None,
        })
    }
}

struct Builder<'p> {
    program: &'p Program,
    /// The name `this`. A method may well be what sets its object.
    this: Option<Symbol>,
    blocks: Vec<Block>,
    current: usize,
    on_break: usize,
    on_continue: usize,
    depth: u32,
}

impl Builder<'_> {
    fn new_block(&mut self) -> usize {
        self.blocks.push(Block::default());
        self.blocks.len() - 1
    }

    fn add(&mut self, event: Event) {
        self.blocks[self.current].events.push(event);
    }

    fn edge(&mut self, to: usize, choice: Option<Choice>) {
        self.blocks[self.current].successors.push(Edge { to, choice });
        self.blocks[to].predecessors.push(self.current);
    }

    fn go_on_in(&mut self, next: usize) {
        self.edge(next, None);
        self.current = next;
    }

    fn jump(&mut self, to: usize) {
        self.edge(to, None);
        self.current = self.new_block();
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.statement(stmt));
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) => self.expr(expr),
            StmtKind::Declare(local, None) => self.add(Event::Declare(local)),
            StmtKind::Block(ref inner) => self.statements(inner),
            StmtKind::If { condition, ref then, ref otherwise, .. } => {
                self.either(condition, [then, otherwise], |builder, arm| builder.statements(arm));
            }
            StmtKind::Loop(ref repeated) => self.repeat(repeated),
            StmtKind::Switch { selector, ref cases, .. } => self.switch(selector, cases),
            StmtKind::Break => self.jump(self.on_break),
            StmtKind::Continue => self.jump(self.on_continue),
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.expr(value));
                self.add(Event::Return(stmt.span));
                self.jump(EXIT);
            }
            StmtKind::Discard | StmtKind::Error => {}
        }
    }

    fn either<T>(&mut self, condition: ExprId, arms: [T; 2], fill: impl Fn(&mut Self, T)) {
        let [then, otherwise, after] = [(); 3].map(|()| self.new_block());
        self.branch(condition, [then, otherwise]);
        for (block, arm) in [then, otherwise].into_iter().zip(arms) {
            self.current = block;
            fill(self, arm);
            self.go_on_in(after);
        }
    }

    /// Ends the current block with a test of `condition`.
    fn branch(&mut self, condition: ExprId, [if_true, if_false]: [usize; 2]) {
        let span = self.program[condition].span;
        match self.program[condition].kind {
            ExprKind::Number(truth) => {
                self.edge(if truth.is_true() { if_true } else { if_false }, None)
            }
            ExprKind::Logical(op, left, right) => {
                let second = self.new_block();
                self.branch(
                    left,
                    if op == LogicalOp::And { [second, if_false] } else { [if_true, second] },
                );
                self.current = second;
                self.branch(right, [if_true, if_false]);
            }
            _ => {
                self.expr(condition);
                self.edge(if_true, Some(Choice { span, when: "whenever this is true" }));
                self.edge(if_false, Some(Choice { span, when: "whenever this is false" }));
            }
        }
    }

    fn repeat(&mut self, repeated: &Loop) {
        let [test, body, step, after] = [(); 4].map(|()| self.new_block());
        self.edge(if repeated.tests_last { body } else { test }, None);
        self.current = test;
        self.statements(&repeated.before_test);
        match repeated.condition {
            Some(condition) => self.branch(condition, [body, after]),
            None => self.edge(body, None),
        }
        let outer = (self.on_break, self.on_continue);
        (self.current, self.on_break, self.on_continue) = (body, after, step);
        self.statements(&repeated.body);
        (self.on_break, self.on_continue) = outer;
        self.go_on_in(step);
        repeated.step.into_iter().for_each(|step| self.expr(step));
        self.edge(test, None);
        self.current = after;
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) {
        self.expr(selector);
        let after = self.new_block();
        let starts = Vec::from_iter(cases.iter().map(|_| self.new_block()));
        for (case, &start) in cases.iter().zip(&starts) {
            self.edge(
                start,
                Some(Choice { span: case.span, when: "whenever this case is chosen" }),
            );
        }
        if !cases.iter().any(|case| case.is_default) {
            self.edge(after, None);
        }
        let outer = std::mem::replace(&mut self.on_break, after);
        self.current = self.new_block();
        for (case, start) in cases.iter().zip(starts) {
            self.go_on_in(start);
            self.statements(&case.body);
        }
        self.on_break = outer;
        self.go_on_in(after);
    }

    fn expr(&mut self, expr: ExprId) {
        let program = self.program;
        self.depth += 1;
        match program[expr].kind {
            _ if self.depth > MAX_DEPTH => {}
            ExprKind::Local(local) => self.add(Event::Read(local, program[expr].span)),
            ExprKind::Convert(operand)
                if program[expr].ty == TypeId::VOID && program.is_place(operand) => {}
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => self.place(base),
            ExprKind::Element(target, value) | ExprKind::Assign { target, value } => {
                self.expr(value);
                self.place(target);
            }
            ExprKind::Logical(..) => self.either(expr, [(); 2], |_, ()| {}),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.either(condition, [then, otherwise], Self::expr)
            }
            ExprKind::Call(callee, ref arguments) => {
                for (index, argument) in arguments.iter().enumerate() {
                    let parameter = program[callee].parameters.get(index);
                    let is_this = |local: LocalId| Some(program[local].name) == self.this;
                    let reads = parameter
                        .is_some_and(|it| it.direction == Direction::InOut && !is_this(it.local));
                    match *argument {
                        Argument::Value(value) => self.expr(value),
                        Argument::Place(place) | Argument::Converted { place, .. } if reads => {
                            self.expr(place)
                        }
                        Argument::Place(place) | Argument::Converted { place, .. } => {
                            self.place(place)
                        }
                    }
                }
            }
            ref kind => kind.for_each_operand(|operand| self.expr(operand)),
        }
        self.depth -= 1;
    }

    /// An expression that is written to, or of which a part is taken.
    fn place(&mut self, place: ExprId) {
        match self.program[place].kind {
            ExprKind::Local(local) => self.add(Event::Set(local)),
            _ => self.expr(place),
        }
    }
}
