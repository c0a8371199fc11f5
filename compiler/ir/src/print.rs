//! The IR as text, for tests and for debugging. Values and nodes are numbered as they appear.

use std::fmt::{self, Write};

use hlslc_source::Symbols;
use indexmap::IndexSet;

use crate::{BlockId, CheckOp, Exit, Function, Item, Module, NodeId, NodeKind, Op, Value};

impl Module {
    /// The text of the declarations and of all functions.
    pub fn print(&self, symbols: &Symbols) -> String {
        let texts: Vec<_> = self.functions.values().map(|it| it.print(self, symbols)).collect();
        format!("{}\n{}", self.print_declarations(), texts.join("\n"))
    }
}

impl Function {
    pub fn print(&self, module: &Module, symbols: &Symbols) -> String {
        let mut printer = Printer {
            module,
            symbols,
            function: self,
            values: IndexSet::new(),
            nodes: IndexSet::new(),
            text: String::new(),
        };
        printer.function().expect("a string takes any text");
        printer.text
    }
}

struct Printer<'a> {
    module: &'a Module,
    symbols: &'a Symbols,
    function: &'a Function,
    values: IndexSet<Value>,
    nodes: IndexSet<NodeId>,
    text: String,
}

impl Printer<'_> {
    fn function(&mut self) -> fmt::Result {
        let function = self.function;
        let (name, result) =
            (self.symbols.name(function.name), self.module.types.name(function.result));
        let noinline = if function.is_noinline { "[noinline] " } else { "" };
        self.block(0, &format!("{noinline}function {result} {name}"), function.body)
    }

    fn line(&mut self, depth: usize, text: &str) -> fmt::Result {
        writeln!(self.text, "{:1$}{text}", "", 2 * depth)
    }

    fn block(&mut self, depth: usize, head: &str, id: BlockId) -> fmt::Result {
        let block = &self.function[id];
        let parameters = match self.definitions(&block.parameters) {
            none if none.is_empty() => none,
            some => format!("({some})"),
        };
        self.line(depth, &format!("{head}{parameters}:"))?;
        for &item in &block.items {
            match item {
                Item::Inst(value) => self.inst(depth + 1, value)?,
                Item::Node(node) => self.node(depth + 1, node)?,
            }
        }
        let exit = self.exit(&block.exit);
        self.line(depth + 1, exit.trim_end())
    }

    fn inst(&mut self, depth: usize, value: Value) -> fmt::Result {
        let inst = &self.function[value];
        let mut text = match inst.ty {
            hlslc_hir::TypeId::VOID => String::new(),
            _ => self.definitions(&[value]) + " = ",
        };
        write!(text, "{} {}", self.op(inst.op), self.list(&inst.operands))?;
        text.truncate(text.trim_end().len());
        if let Op::Local(local) = inst.op
            && let Some(initializer) = self.function[local].initializer
        {
            write!(text, " = {}", self.value(initializer))?;
        }
        for (name, _) in inst.flags.iter_names() {
            write!(text, " [{}]", name.to_lowercase())?;
        }
        self.line(depth, &text)
    }

    fn op(&self, op: Op) -> String {
        let module = self.module;
        match op {
            Op::Local(local) => {
                format!(
                    "Local {}",
                    self.function[local].name.map_or("", |it| self.symbols.name(it))
                )
            }
            Op::Variable(id) => format!("Variable {}", module.variable_name(id)),
            Op::Resource(id) => format!("Resource {}", module.resources[id].name),
            Op::Call(id) => format!("Call {}", self.symbols.name(module.functions[id].name)),
            Op::Shuffle(swizzle) => format!("Shuffle{:?}", swizzle.components()),
            Op::Unary(op) => format!("{op:?}"),
            Op::Binary(op) => format!("{op:?}"),
            Op::Math(op) => format!("{op:?}"),
            Op::Derivative(op) => format!("{op:?}"),
            Op::System(op) => format!("{op:?}"),
            Op::Image(access) if access.operands.is_empty() => format!("Image{:?}", access.op),
            Op::Image(access) => format!("Image{:?} {:?}", access.op, access.operands),
            Op::MatrixLength(ty) => format!("MatrixLength {}", module.types.name(ty)),
            Op::Instruction(id) => format!("Instruction({})", module.instruction(id).opcode),
            Op::Check(CheckOp::Index(ty)) => format!("CheckIndex {}", module.types.name(ty)),
            Op::Check(CheckOp::Unset(name)) => format!("CheckUnset({})", self.symbols.name(name)),
            Op::Check(CheckOp::Use(name)) => {
                format!("CheckUse({})", name.map_or("", |it| self.symbols.name(it)))
            }
            Op::Check(op) => format!("Check{op:?}"),
            other => format!("{other:?}"),
        }
    }

    fn node(&mut self, depth: usize, id: NodeId) -> fmt::Result {
        let node = &self.function[id];
        let mut head = format!("{} ", self.label(id));
        if !node.results.is_empty() {
            write!(head, "{} = ", self.definitions(&node.results))?;
        }
        match &node.kind {
            NodeKind::If { condition, then, otherwise, .. } => {
                write!(head, "if {}", self.value(*condition))?;
                self.block(depth, &head, *then)?;
                self.block(depth, "else", *otherwise)
            }
            NodeKind::Switch { selector, cases, .. } => {
                write!(head, "switch {}", self.value(*selector))?;
                self.line(depth, &head)?;
                cases.iter().try_for_each(|case| {
                    let mut labels: Vec<_> = case.labels.iter().map(|it| it.to_string()).collect();
                    labels.extend(case.is_default.then(|| "default".into()));
                    let head = format!("case {}{}", labels.join(", "), self.from(&case.initial));
                    self.block(depth, &head, case.body)
                })
            }
            NodeKind::Loop { initial, body, continuing, .. } => {
                write!(head, "loop{}", self.from(initial))?;
                self.block(depth, &head, *body)?;
                self.block(depth, "continuing", *continuing)
            }
            NodeKind::Scope { body } => self.block(depth, &(head + "scope"), *body),
        }
    }

    fn exit(&mut self, exit: &Exit) -> String {
        match exit {
            Exit::Unreachable => "unreachable".into(),
            Exit::Leave(node, values) => {
                format!("leave {} {}", self.label(*node), self.list(values))
            }
            Exit::Continue(node, values) => {
                format!("continue {} {}", self.label(*node), self.list(values))
            }
            Exit::Repeat(values) => format!("repeat {}", self.list(values)),
            Exit::RepeatIf { condition, repeat, leave } => {
                let condition = self.value(*condition);
                format!(
                    "if {condition} repeat {} else leave {}",
                    self.list(repeat),
                    self.list(leave)
                )
            }
            Exit::FallThrough(values) => format!("fall through {}", self.list(values)),
            Exit::Return(value) => format!("return {}", self.list(value.as_slice())),
            Exit::Terminate(op, values) => format!("{op:?} {}", self.list(values)),
        }
    }

    fn label(&mut self, node: NodeId) -> String {
        format!("'{}", self.nodes.insert_full(node).0)
    }

    fn from(&mut self, initial: &[Value]) -> String {
        if initial.is_empty() { String::new() } else { format!(" from {} ", self.list(initial)) }
    }

    fn definitions(&mut self, values: &[Value]) -> String {
        let define = |&value: &Value| {
            let inst = &self.function[value];
            let place = if inst.op.is_place() { "&" } else { "" };
            format!("{}: {place}{}", self.value(value), self.module.types.name(inst.ty))
        };
        values.iter().map(define).collect::<Vec<_>>().join(", ")
    }

    fn list(&mut self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn value(&mut self, value: Value) -> String {
        let inst = &self.function[value];
        match inst.op {
            Op::Number(number) => number.to_string(),
            Op::Zero => "zero".into(),
            Op::Undefined => "undefined".into(),
            Op::Composite => format!("{{{}}}", self.list(&inst.operands)),
            Op::Table(list) => list.to_string(),
            Op::Specialization(id) => self.module.specializations[id].name.clone(),
            Op::String(id) => format!("{:?}", self.module.string(id)),
            _ => format!("%{}", self.values.insert_full(value).0),
        }
    }
}
