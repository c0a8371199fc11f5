//! Statements and control flow.

use super::places::Purpose;
use super::{Context, Generator, Variable};
use crate::program::{Binary, Direction, LoopForm, Node, Op};
use crate::types::{BOOL, Scalar, Shape, Type, UINT};

const DEPTH: u32 = 2;
/// The most leaves of one variable that are observed at once.
const MAX_OBSERVED: usize = 3;

fn branch(condition: Node, then: Vec<Node>, otherwise: Vec<Node>) -> Node {
    Node::statement(Op::If(""), [condition, Node::block(then), Node::block(otherwise)])
}

impl Generator<'_> {
    /// The rest of a function, which ends by observing the variables in scope from position
    /// `observed` on.
    pub fn body(&mut self, observed: usize) -> Vec<Node> {
        let mut statements = Vec::new();
        self.declaration(&mut statements);
        while self.context.statements > 0 {
            self.statement(&mut statements);
        }
        self.observe_from(observed, &mut statements);
        if self.context.result.is_some() {
            statements.push(self.return_statement());
        }
        statements
    }

    /// `jumps` is how often, in percent, the block ends with a jump.
    fn block(&mut self, jumps: u32) -> Vec<Node> {
        let (outer, mut statements) = (self.scope.len(), Vec::new());
        for _ in 0..self.pick(&[0, 1, 1, 1, 2, 2, 3]) {
            self.statement(&mut statements);
        }
        self.observe_from(outer, &mut statements);
        if self.chance(jumps) {
            statements.push(self.jump());
        }
        self.scope.truncate(outer);
        statements
    }

    fn statement(&mut self, into: &mut Vec<Node>) {
        let has_room = self.context.statements > 0;
        self.context.statements = self.context.statements.saturating_sub(1);
        if has_room && self.chance(self.features.control) {
            let statement = self.control_flow();
            return into.push(statement);
        }
        let statement = match self.rng.u32(..100) {
            0..15 if has_room => return self.declaration(into),
            15..19 if has_room => return self.late_declaration(into),
            19..42 if self.context.calls > 0 && !self.functions.is_empty() => {
                return self.call_statement(into);
            }
            42..47 => self.atomic(),
            47..65 if self.features.bytes => {
                let ty = self.pointee_type();
                let operands = [self.bytes_at(&ty, 1), self.expression(&ty, 1)];
                Some(Node::statement(Op::Assign(None), operands))
            }
            65..75 => None,
            _ => self.any_place(Purpose::Write, DEPTH).map(|place| self.update(place, DEPTH)),
        };
        into.push(statement.unwrap_or_else(|| {
            let ty = Type::scalar(self.scalar());
            Node::statement(Op::Observe, [self.expression(&ty, DEPTH)])
        }));
    }

    fn declare(&mut self, value: Node, into: &mut Vec<Node>) -> Node {
        let variable = self.variable(&value.ty);
        into.push(Node::statement(Op::Declare(variable.id, value.ty.clone()), [value]));
        let node = variable.node();
        self.scope.push(variable);
        node
    }

    fn declaration(&mut self, into: &mut Vec<Node>) {
        let ty = self.palette_type();
        let value = self.expression(&ty, DEPTH);
        self.declare(value, into);
    }

    /// A variable without an initializer, which is set on all paths, or else read only where it was
    /// set.
    fn late_declaration(&mut self, into: &mut Vec<Node>) {
        let ty = Some(self.palette_type()).filter(|ty| !matches!(ty, Type::Pointer(_)));
        let variable = self.variable(&ty.unwrap_or(UINT));
        into.push(Node::statement(Op::Declare(variable.id, variable.ty.clone()), []));
        let condition = self.condition(1);
        let [first, second] = [(); 2].map(|()| self.initialize(variable.node()));
        if self.chance(50) {
            into.push(branch(condition, first, second));
            return self.scope.push(variable);
        }
        let is_set = self.declare(condition, into);
        self.scope.pop();
        into.push(branch(is_set.clone(), first, Vec::new()));
        let mut uses = Vec::new();
        self.observe(variable.node(), &mut uses);
        into.push(branch(is_set, uses, Vec::new()));
    }

    /// Assignments that set all of a place, at once or part by part.
    pub fn initialize(&mut self, place: Node) -> Vec<Node> {
        let mut parts = parts_of(&place);
        if parts.is_empty() || self.chance(60) {
            let value = self.expression(&place.ty, 1);
            return vec![place.assign(value)];
        }
        self.rng.shuffle(&mut parts);
        parts
            .into_iter()
            .map(|part| {
                let value = self.expression(&part.ty, 0);
                part.assign(value)
            })
            .collect()
    }

    /// A call, after declarations of what it lacks for its outputs.
    fn call_statement(&mut self, into: &mut Vec<Node>) {
        let callee = self.rng.usize(..self.functions.len());
        for parameter in self.functions[callee].parameters.clone() {
            let mut locals = self.scope.iter().filter(|it| it.is_writable && it.ty == parameter.ty);
            if parameter.direction != Direction::In && (locals.next().is_none() || self.chance(30))
            {
                let value = self.expression(&parameter.ty, 0);
                self.declare(value, into);
            }
        }
        match self.call(callee, DEPTH) {
            Some(call) if call.ty != Type::Void => drop(self.declare(call, into)),
            call => into.extend(call),
        }
    }

    fn atomic(&mut self) -> Option<Node> {
        let shared = self.scope.iter().find(|it| it.is_groupshared).map(Variable::node);
        let root = match shared.or_else(|| self.memory_root(Purpose::Address, 1)) {
            None if self.features.bytes => self.bytes_at(&UINT, 1),
            root => root?,
        };
        let ty = Type::scalar(self.pick(&[Scalar::U32, Scalar::U32, Scalar::I32]));
        let target = self.find_part(root, &ty, Purpose::Address)?;
        let op = self.pick(&[Binary::Add, Binary::Xor, Binary::Min, Binary::Max]);
        let operands = [target, self.expression(&ty, 1), self.place(&ty, Purpose::Pass, 0)?];
        Some(Node::statement(Op::Atomic(op), operands))
    }

    fn observe_from(&mut self, first: usize, into: &mut Vec<Node>) {
        let variables = self.scope[first..].iter().filter(|it| it.is_writable).map(Variable::node);
        for variable in variables.collect::<Vec<_>>() {
            self.observe(variable, into);
        }
    }

    /// Observes some leaves of a place, and something that its resources and pointers lead to.
    fn observe(&mut self, place: Node, into: &mut Vec<Node>) {
        let mut leaves = Vec::new();
        push_scalars(place, &mut leaves);
        self.rng.shuffle(&mut leaves);
        into.extend(
            leaves.into_iter().take(MAX_OBSERVED).map(|it| Node::statement(Op::Observe, [it])),
        );
    }

    fn return_statement(&mut self) -> Node {
        let value = self.context.result.clone().map(|ty| self.expression(&ty, DEPTH));
        Node::statement(Op::Return, Vec::from_iter(value))
    }

    fn jump(&mut self) -> Node {
        match self.rng.u32(..10) {
            0..4 if self.context.can_continue => Node::statement(Op::Continue, []),
            0..7 if self.context.can_break => Node::statement(Op::Break, []),
            _ => self.return_statement(),
        }
    }

    fn control_flow(&mut self) -> Node {
        match self.rng.u32(..100) {
            0..30 => self.if_statement(),
            30..50 if self.context.can_break || self.context.result.is_some() => {
                branch(self.condition(1), self.block(100), Vec::new())
            }
            50..68 => self.switch(),
            _ => self.loop_statement(),
        }
    }

    fn if_statement(&mut self) -> Node {
        let jumps = if self.context.can_break { 35 } else { 12 };
        let (condition, then) = (self.condition(DEPTH), self.block(jumps));
        let otherwise = match self.rng.u32(..20) {
            0..7 => Vec::new(),
            7..11 => vec![self.if_statement()],
            11 => return self.chain(),
            _ => self.block(jumps),
        };
        let attribute = self.pick(&["", "", "", "[branch] ", "[flatten] "]);
        Node::statement(Op::If(attribute), [condition, Node::block(then), Node::block(otherwise)])
    }

    /// Many `else if`s with short arms, as compilers treat long chains apart.
    fn chain(&mut self) -> Node {
        let mut rest = Vec::new();
        for _ in 0..self.rng.usize(3..=12) {
            let arm = if self.chance(15) { Some(self.jump()) } else { self.effect(0) };
            let test = [self.index(8, 0), Node::uint(self.rng.usize(..8))];
            let test = Node::new(Op::Binary(Binary::Equal), &BOOL, test);
            rest = vec![branch(test, Vec::from_iter(arm), rest)];
        }
        rest.remove(0)
    }

    fn breakable<T>(&mut self, is_loop: bool, make: impl FnOnce(&mut Self) -> T) -> T {
        let Context { can_break, can_continue, .. } = self.context;
        (self.context.can_break, self.context.can_continue) = (true, can_continue || is_loop);
        let made = make(self);
        (self.context.can_break, self.context.can_continue) = (can_break, can_continue);
        made
    }

    fn switch(&mut self) -> Node {
        let ty = Type::scalar(self.pick(&[Scalar::U32, Scalar::I32]));
        let mut children = vec![self.index(4, DEPTH).convert(&ty, false)];
        let mut labels = vec![Some(0), Some(1), Some(2), Some(3), None];
        self.rng.shuffle(&mut labels);
        labels.truncate(self.rng.usize(1..=4));
        while !labels.is_empty() {
            let count = self.pick(&[1, 1, 1, 2]).min(labels.len());
            let body = self.breakable(false, |this| {
                let mut body = this.block(if this.context.can_continue { 30 } else { 12 });
                body.extend(this.chance(60).then(|| Node::statement(Op::Break, [])));
                Node::block(body)
            });
            children.push(Node::statement(Op::Case(labels.drain(..count).collect()), [body]));
        }
        Node::statement(Op::Switch(self.pick(&["", "", "[branch] ", "[flatten] "])), children)
    }

    fn loop_statement(&mut self) -> Node {
        use LoopForm::*;
        let form = self.pick(&[For, For, For, While, DoWhile]);
        let counter = Variable { is_writable: false, ..self.variable(&UINT) };
        let limit =
            if self.chance(55) { Node::uint(self.rng.usize(1..=3)) } else { self.index(4, 1) };
        let step = Op::Step { op: Binary::Add, is_prefix: form != While };
        let step = Node::new(step, &UINT, [counter.node()]);
        let (tested, mut steps) =
            if form == For { (counter.node(), vec![step]) } else { (step, Vec::new()) };
        let mut condition = Node::new(Op::Binary(Binary::Less), &BOOL, [tested, limit]);
        self.scope.push(counter.clone());
        if self.chance(15) {
            condition = Node::new(Op::AndAlso, &BOOL, [condition, self.condition(1)]);
        }
        if form == For && self.chance(20) {
            steps.extend(self.effect(1));
        }
        let mut body = self.breakable(true, |this| [this.block(0), this.block(10)].concat());
        self.scope.pop();
        if form != DoWhile && self.chance(15) {
            let test = std::mem::replace(&mut condition, Node::constant(Scalar::Bool, 1));
            body.insert(0, branch(test, Vec::new(), vec![Node::statement(Op::Break, [])]));
        }
        let attribute = self.pick(&["", "", "[unroll] ", "[unroll] ", "[loop] "]);
        let children = [condition, Node::block(body), Node::block(steps)];
        Node::statement(Op::Loop(form, attribute, counter.id), children)
    }
}

/// The scalars in a place. A resource or pointer gives those that it leads to.
fn push_scalars(place: Node, into: &mut Vec<Node>) {
    match place.ty.clone() {
        Type::Numeric(_, Shape::Scalar) => into.push(place),
        Type::Bytes => into.push(Node::new(Op::BytesAt, &UINT, [place, Node::uint(0)])),
        Type::Records(record) => {
            push_scalars(Node::new(Op::Record, &record, [place, Node::uint(0)]), into)
        }
        Type::Pointer(pointee) => push_scalars(Node::new(Op::Dereference, &pointee, [place]), into),
        _ => parts_of(&place).into_iter().for_each(|part| push_scalars(part, into)),
    }
}

fn parts_of(place: &Node) -> Vec<Node> {
    let part = |(at, ty): (usize, &Type)| match place.ty {
        Type::Struct(_) => Node::new(Op::Member(at), ty, [place.clone()]),
        _ => Node::new(Op::Index, ty, [place.clone(), Node::uint(at)]),
    };
    place.ty.parts().iter().enumerate().map(part).collect()
}
