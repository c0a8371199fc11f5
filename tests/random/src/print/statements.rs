//! The text of statements.

use super::{Printer, list};
use crate::program::{LoopForm, Node, Op};
use crate::types::{Scalar, Shape};

impl Printer<'_> {
    /// The lines of a block, without its braces.
    pub fn statements(&mut self, block: &Node, level: usize) -> String {
        let line = |node| format!("{}{}\n", "    ".repeat(level), self.statement(node, level));
        block.children.iter().map(line).collect()
    }

    fn braced(&mut self, block: &Node, level: usize) -> String {
        format!("{{\n{}{}}}", self.statements(block, level + 1), "    ".repeat(level))
    }

    /// A condition converts a scalar by itself, but truncates no vector.
    fn condition(&mut self, node: &Node) -> String {
        match node.children.first().and_then(|source| source.ty.numeric()) {
            Some((_, Shape::Scalar)) => self.converted(node),
            _ => self.bare(node),
        }
    }

    fn statement(&mut self, node: &Node, level: usize) -> String {
        match (&node.op, &node.children[..]) {
            (Op::Block, _) => self.braced(node, level),
            (Op::Declare(id, ty), value) => {
                let value = value.first().map(|value| format!(" = {}", self.initializer(value)));
                format!("{}{};", self.declare(ty, &format!("v{id}")), value.unwrap_or_default())
            }
            (Op::If(attribute), [condition, then, otherwise]) => {
                let otherwise = match &otherwise.children[..] {
                    [] => String::new(),
                    [next @ Node { op: Op::If(_), .. }] => {
                        format!(" else {}", self.statement(next, level))
                    }
                    _ => format!(" else {}", self.braced(otherwise, level)),
                };
                let (condition, then) = (self.condition(condition), self.braced(then, level));
                format!("{attribute}if ({condition}) {then}{otherwise}")
            }
            (Op::Loop(form, attribute, counter), [condition, body, steps]) => {
                let (test, body) = (self.condition(condition), self.braced(body, level));
                let steps = list(steps.children.iter().map(|step| self.expression(step)));
                let start = format!("uint v{counter} = 0;");
                match form {
                    LoopForm::For => format!("{attribute}for ({start} {test}; {steps}) {body}"),
                    LoopForm::While => format!("{start} {attribute}while ({test}) {body}"),
                    LoopForm::DoWhile => format!("{start} {attribute}do {body} while ({test});"),
                }
            }
            (Op::Switch(attribute), [selector, cases @ ..]) => {
                let (selector, cases) = (self.expression(selector), Node::block(cases));
                format!("{attribute}switch ({selector}) {}", self.braced(&cases, level))
            }
            (Op::Case(labels), [body]) => {
                let label =
                    |it: &Option<u32>| it.map_or("default: ".into(), |n| format!("case {n}: "));
                labels.iter().map(label).collect::<String>() + &self.braced(body, level)
            }
            (Op::Fault(fault), _) if self.program.failing.contains(fault) => {
                format!("{}  // <- {}", fault.text(), fault.code())
            }
            (Op::Fault(fault), _) => fault.text(),
            (Op::Break, _) => "break;".into(),
            (Op::Continue, _) => "continue;".into(),
            (Op::Return, [value]) => format!("return {};", self.converted(value)),
            (Op::Return, _) if self.current == self.program.entry() && !self.is_constexpr => {
                "Trace[lane] = trace; return;".into()
            }
            (Op::Return, _) => "return;".into(),
            (Op::Observe, [scalar]) => {
                self.if_constexpr("s.").to_owned()
                    + &match (scalar.ty.component(), self.expression(scalar)) {
                        (scalar, text) if scalar.is_float() => format!("see((int)({text} * 16));"),
                        (Scalar::I64 | Scalar::U64, text) => format!("see64({text});"),
                        (_, text) => format!("see({text});"),
                    }
            }
            _ => self.bare(node) + ";",
        }
    }
}
