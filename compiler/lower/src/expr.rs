//! Expressions, in HLSL's order of evaluation.

use hlslc_hir::{ExprId, ExprKind, TypeId};
use hlslc_ir::{Op, Value};
use smallvec::SmallVec;

use crate::{Body, codes};

/// How deeply operands may nest, counting those of the constants that they name. First operands are
/// walked in a loop and do not count.
const MAX_DEPTH: u32 = 512;

/// How many instructions all functions may have. Each use of a constant or a default argument repeats it.
const MAX_INSTRUCTIONS: usize = 1 << 22;

/// The operand that is evaluated first, for the kinds that form long chains without brackets.
fn first_operand(kind: &ExprKind) -> Option<ExprId> {
    use ExprKind::*;
    match *kind {
        Unary(_, first) | Binary(_, first, _) | Logical(_, first, _) | Sequence(first, _) => {
            Some(first)
        }
        Convert(first) | Splat(first) | Truncate(first) | Step { pointer: first, .. } => {
            Some(first)
        }
        _ => None,
    }
}

impl Body<'_, '_> {
    pub fn value(&mut self, expr: ExprId) -> Value {
        self.table(expr).unwrap_or_else(|| self.compute(expr))
    }

    /// The value of `expr`, made in this function even if it is a table.
    pub fn compute(&mut self, mut expr: ExprId) -> Value {
        let program = self.unit.program;
        if self.depth == MAX_DEPTH {
            let message = format!("expressions and constants nest more than {MAX_DEPTH} deep here");
            return self.give_up(&codes::TOO_DEEP, message, program[expr].ty);
        }
        if self.unit.lowered + self.builder.function.values.len() > MAX_INSTRUCTIONS {
            return self.give_up_on_size(program[expr].ty);
        }
        self.depth += 1;
        let mut chain = SmallVec::<[ExprId; 8]>::new();
        while let Some(first) = first_operand(&program[expr].kind) {
            chain.push(std::mem::replace(&mut expr, first));
        }
        let mut value = self.start_of_chain(expr);
        for &outer in chain.iter().rev() {
            value = self.link_of_chain(outer, value, program[expr].ty);
            expr = outer;
        }
        self.depth -= 1;
        value
    }

    #[cold]
    fn give_up_on_size(&mut self, ty: TypeId) -> Value {
        if !std::mem::replace(&mut self.unit.is_too_large, true) {
            let message =
                format!("this passes the limit of {MAX_INSTRUCTIONS} instructions before inlining");
            self.error(&codes::TOO_LARGE, message);
        }
        self.undefined(ty)
    }

    /// The value of an operand, after which code is blamed on `parent` again.
    pub fn operand_of(&mut self, parent: ExprId, operand: ExprId) -> Value {
        let value = self.value(operand);
        self.locate(self.unit.program[parent].span);
        value
    }

    /// An expression whose [first operand](first_operand) has the value `first` and the type `from`.
    fn link_of_chain(&mut self, id: ExprId, first: Value, from: TypeId) -> Value {
        let expr = &self.unit.program[id];
        self.locate(expr.span);
        match expr.kind {
            ExprKind::Unary(op, _) => self.unary(op, first, expr.ty),
            ExprKind::Binary(op, _, second) => {
                let second = self.operand_of(id, second);
                self.binary(op, first, second, expr.ty)
            }
            ExprKind::Logical(op, _, second) => self.logical(op, first, second),
            ExprKind::Sequence(_, second) => self.value(second),
            ExprKind::Convert(_) => self.convert(first, expr.ty),
            ExprKind::Splat(_) => {
                let value = self.splat(first, expr.ty);
                self.precise_by_fields(value, expr.ty)
            }
            ExprKind::Truncate(_) => self.truncate(first, expr.ty),
            ExprKind::Step { count, backwards, .. } => {
                let count = self.operand_of(id, count);
                let stepped = self.step(first, from, count, backwards);
                self.convert(stepped, expr.ty)
            }
            _ => unreachable!("it has a first operand"),
        }
    }

    fn start_of_chain(&mut self, id: ExprId) -> Value {
        let expr = &self.unit.program[id];
        self.locate(expr.span);
        match expr.kind {
            ExprKind::Number(number) => {
                let number = self.builder.number(number);
                self.convert(number, expr.ty)
            }
            ExprKind::String(ref text) => {
                let text = self.builder.module.intern_string(text);
                self.builder.inst(Op::String(text), TypeId::STRING, &[])
            }
            ExprKind::Zero => self.zero(expr.ty),
            ExprKind::Conditional { condition, then, otherwise } => {
                let condition = self.operand_of(id, condition);
                self.conditional(condition, then, otherwise, expr.ty)
            }
            ExprKind::Select { condition, then, otherwise } => {
                let operands = [condition, then, otherwise].map(|part| self.operand_of(id, part));
                self.by_rows(Op::Select, expr.ty, &operands)
            }
            ExprKind::Repack(whole) => self.repack(id, whole),
            ExprKind::Flatten(ref parts) => self.flatten(id, parts),
            ExprKind::Assign { target, value } => self.assign(id, target, value),
            ExprKind::Update { target, operand, value, yields_old } => {
                let (old, new) = self.update(id, target, operand, value);
                if yields_old { old } else { new }
            }
            ExprKind::Current => self.current.expect("an update or a copy is being lowered"),
            ExprKind::Operand => self.operand.expect("an update has an operand"),
            ExprKind::Call(callee, ref arguments) => self.call(id, callee, arguments),
            ExprKind::FromHeap { heap, index, is_coherent } => {
                let index = self.operand_of(id, index);
                self.builder.inst(Op::FromHeap { heap, is_coherent }, expr.ty, &[index])
            }
            ExprKind::AddressOf(place) => self.address_of(place, expr.ty),
            ExprKind::Distance(a, b) => {
                let pointer = self.unit.program[a].ty;
                let [a, b] = [a, b].map(|side| self.operand_of(id, side));
                self.distance(a, b, pointer)
            }
            ExprKind::Error => unreachable!("a program with errors is not lowered"),
            _ => self.read(id),
        }
    }

    fn assign(&mut self, id: ExprId, target: ExprId, value: ExprId) -> Value {
        let value = self.value(value);
        let place = self.target(target);
        self.locate(self.unit.program[id].span);
        self.store(&place, value)
    }

    /// The old value of the target, and the new one.
    fn update(
        &mut self,
        id: ExprId,
        target: ExprId,
        operand: Option<ExprId>,
        value: ExprId,
    ) -> (Value, Value) {
        let operand = operand.map(|operand| self.value(operand));
        let place = self.target(target);
        let old = self.load(&place);
        let outer = std::mem::replace(&mut self.operand, operand);
        let new = self.with_current(old, value);
        self.operand = outer;
        self.locate(self.unit.program[id].span);
        (old, self.store(&place, new))
    }

    /// The value of `expr`, in which `ExprKind::Current` is `current`.
    pub fn with_current(&mut self, current: Value, expr: ExprId) -> Value {
        let outer = self.current.replace(current);
        let value = self.value(expr);
        self.current = outer;
        value
    }
}
